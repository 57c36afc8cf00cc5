// The page's end of bare_page.py: a model for each widget, and one queue of messages to Python.
const models = new Map();
// Messages to drop, as pairs of where one is going and a piece of its text.
const losses = [];
let queue = Promise.resolve();
let removers = [];
let loader;

function isLost(way, message) {
  const index = losses.findIndex(([to, text]) => to === way && message.includes(text));
  if (index >= 0) losses.splice(index, 1);
  return index >= 0;
}

function exchange(id, text = "") {
  if (isLost("Python", text)) return queue;
  queue = queue.then(async () => {
    for (const [to, data] of JSON.parse(await toPython(id, text))) {
      if (!isLost("page", JSON.stringify(data))) models.get(to)?.hear(data);
    }
  });
  return queue;
}

function modelOf(state, bundle) {
  let listeners = [];
  const emit = (event, content) => {
    for (const [name, listener] of listeners) if (name === event) listener(content);
  };
  return {
    widget_manager: { get_model: async () => ({ get: (name) => bundle[name] }) },
    get: (name) => state[name],
    send: (text) => exchange(state._id, text),
    on: (event, listener) => listeners.push([event, listener]),
    off(event, listener) {
      listeners = listeners.filter(([name, each]) => name !== event || each !== listener);
    },
    hear({ method, content, state: update }) {
      if (method === "custom") return emit("msg:custom", content);
      const changed = Object.keys(update).filter((name) => state[name] !== update[name]);
      Object.assign(state, update);
      for (const name of changed) emit(`change:${name}`);
    },
  };
}

window.barePage = {
  exchange,
  losses,

  async load(bundle) {
    const url = URL.createObjectURL(new Blob([bundle.loader], { type: "text/javascript" }));
    loader = { bundle, render: (await import(url)).default.render };
  },

  async clear() {
    for (const remove of removers) remove();
    removers = [];
    document.querySelector("main").replaceChildren();
    // A view reports its end in a microtask.
    await Promise.resolve();
    await exchange();
  },

  async show(states) {
    for (const state of JSON.parse(states)) {
      models.set(state._id, models.get(state._id) ?? modelOf(state, loader.bundle));
      const el = document.querySelector("main").appendChild(document.createElement("div"));
      removers.push(await loader.render({ model: models.get(state._id), el }));
    }
  },
};
