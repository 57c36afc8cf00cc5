// Each widget's own module. It takes the bundle from the model that all widgets share, and loads
// it once for the page: see cruel_widget/widgets/bundle.py.
import type { Model } from "./link";
import type { BundleMissing, BundleText } from "./protocol";

type Bundle = typeof import("./index");

const page = globalThis as { cruelBundles?: Map<string, Promise<Bundle>> };

async function sharedText(model: Model): Promise<BundleText> {
  const id = model.get("_bundle").replace(/^(IPY_MODEL_|anywidget:)/, "");
  const shared = await model.widget_manager.get_model<BundleText & Record<string, string>>(id);
  return { js: shared.get("js"), css: shared.get("css") };
}

function textFromPython(model: Model): Promise<BundleText> {
  return new Promise((resolve) => {
    model.on("msg:custom", (reply) => reply.js && resolve(reply));
    model.send(JSON.stringify({ bundleIsMissing: true } satisfies BundleMissing));
  });
}

async function draw(model: Model, el: HTMLElement, { js, css }: BundleText) {
  // By their text, as two kernels in one page may have different releases.
  page.cruelBundles ??= new Map();
  const url = () => URL.createObjectURL(new Blob([js], { type: "text/javascript" }));
  const bundle = page.cruelBundles.get(js) ?? import(url());
  page.cruelBundles.set(js, bundle);
  const { render } = await bundle;
  el.replaceChildren();
  return render(model, el, css);
}

export default {
  async render({ model, el }: { model: Model; el: HTMLElement }): Promise<() => void> {
    const text = await sharedText(model).catch(() => null);
    if (text) return draw(model, el, text);
    // A host shows nothing until this function returns, and Python may never answer.
    el.textContent = "This widget is waiting for Python. If it stays so, run its cell again.";
    const drawn = textFromPython(model).then(
      (sent) => draw(model, el, sent),
      () => null,
    );
    return () => drawn.then((remove) => remove?.());
  },
};
