// Each widget's own module. It takes the bundle from the model that all widgets share, and loads
// it once for the page: see cruel_widget/widgets/bundle.py.
import type { Model } from "./link";
import type { BundleMissing } from "./protocol";

type Bundle = typeof import("./index");

const page = globalThis as { cruelBundles?: Map<string, Promise<Bundle>> };

function sharedModel(model: Model) {
  const id = model.get("_bundle").replace(/^(IPY_MODEL_|anywidget:)/, "");
  return model.widget_manager.get_model<{ js: string; css: string }>(id);
}

export default {
  async render({ model, el }: { model: Model; el: HTMLElement }): Promise<() => void> {
    const shared = await sharedModel(model).catch(async () => {
      model.send(JSON.stringify({ bundleIsMissing: true } satisfies BundleMissing));
      await new Promise<void>((resolve) => model.on("change:_bundle", resolve));
      return sharedModel(model);
    });
    // By their text, as two kernels in one page may have different releases.
    page.cruelBundles ??= new Map();
    const js = shared.get("js");
    const url = () => URL.createObjectURL(new Blob([js], { type: "text/javascript" }));
    const bundle = page.cruelBundles.get(js) ?? import(url());
    page.cruelBundles.set(js, bundle);
    return (await bundle).render(model, el, shared.get("css"));
  },
};
