// The only module that reaches past anywidget's public API, to Jupyter's own model.
//
// anywidget 0.9 to 0.11 give a model 2 s to load its module. After that, the model's
// `_handle_comm_msg` rejects every message from Python, for good, though views are still drawn and
// can still send. A slow browser can miss that limit however small the module is.
import type { Model } from "./link";

/** Whether a view can hear Python. A saved copy has no Python to hear. */
export type Reach = "fine" | "saved" | "deaf";

interface JupyterModel {
  comm?: { on_msg(handler: (message: object) => unknown): void };
  _handle_comm_msg?(message: object): Promise<unknown>;
}

const IGNORED_MESSAGE = { content: { data: {} } };
const known = new WeakMap<JupyterModel, Promise<Reach>>();

export async function reachOf(model: Model): Promise<Reach> {
  try {
    const real = (await model.widget_manager.get_model(model.get("_id"))) as JupyterModel;
    const reach = known.get(real) ?? restoreHearing(real);
    known.set(real, reach);
    return await reach;
  } catch {
    // A host that does not give its own model is not Jupyter's, and has no such time limit.
    return "fine";
  }
}

async function restoreHearing(real: JupyterModel): Promise<Reach> {
  // marimo has a model of its own, with no time limit.
  if (!real._handle_comm_msg) return "fine";
  if (!real.comm) return "saved";
  // anywidget's handler only waits, and then calls that of a base class. So the first handler
  // that accepts a message is used.
  for (let owner = real; owner._handle_comm_msg; owner = Object.getPrototypeOf(owner)) {
    const handler = owner._handle_comm_msg.bind(real);
    try {
      await handler(IGNORED_MESSAGE);
      if (owner !== real) real.comm.on_msg(handler);
      return "fine";
    } catch {}
  }
  return "deaf";
}
