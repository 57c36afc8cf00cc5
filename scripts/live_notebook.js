// @ts-check
// The part of live_notebook.py that runs in JupyterLab's page.

/** @type {any} JupyterLab's own types are not installed. */
const page = window;
const panel = () => page.jupyterapp?.shell.currentWidget;
const kernel = () => panel()?.sessionContext?.session?.kernel;

const LIMIT_SECONDS = 180;

page.liveLab = {
  panel,

  /**
   * @param {string} what
   * @param {Promise<unknown>} work
   */
  inTime: (what, work) =>
    new Promise((resolve, reject) => {
      const late = () => reject(new Error(`Waited ${LIMIT_SECONDS} s for ${what}`));
      const timer = setTimeout(late, 1000 * LIMIT_SECONDS);
      work.then(resolve, reject).finally(() => clearTimeout(timer));
    }),

  isReady: () => kernel()?.status === "idle" && !document.getElementById("jupyterlab-splash"),

  async tidy() {
    await page.jupyterapp.restored;
    page.jupyterapp.shell.collapseLeft();
  },

  // ipywidgets looks for an output's model for 2 s, and does not look again after its last pause.
  // If the models are restored in that pause, the output says "model not found" for good.
  async redrawRestoredWidgets() {
    const { rendermime, widgets: cells } = panel().content;
    const renderer = rendermime.createRenderer("application/vnd.jupyter.widget-view+json");
    const manager = await renderer._manager.promise;
    if (!manager.restoredStatus) await new Promise((resolve) => manager.restored.connect(resolve));
    for (const { model } of cells) model.outputs?.fromJSON(model.outputs.toJSON());
  },

  /** @param {number} index */
  async goToCell(index) {
    const notebook = panel().content;
    notebook.activeCellIndex = index;
    await notebook.scrollToItem(index);
  },

  /** @param {string} source */
  async runOnlyCell(source) {
    const notebook = panel().content;
    const cells = notebook.model.sharedModel;
    cells.deleteCellRange(1, cells.cells.length);
    cells.cells[0].setSource(source);
    notebook.activeCellIndex = 0;
    await page.jupyterapp.commands.execute("notebook:run-cell");
  },

  /**
   * @param {string} code
   * @param {string} expression
   */
  async execute(code, expression) {
    const request = { code, user_expressions: { expression }, store_history: false };
    const { content } = await kernel().requestExecute(request, true).done;
    const result = content.user_expressions?.expression ?? content;
    if (result.status !== "ok") throw new Error(`${result.ename}: ${result.evalue}`);
    return result.data["text/plain"];
  },

  /** @param {string} code */
  start: (code) =>
    new Promise((resolve) => {
      kernel().requestExecute({ code, store_history: false }).onIOPub = () => resolve(null);
    }),
};
