// Plays a notebook's widgets in Firefox, which Playwright cannot drive. test_firefox.py runs it.
import puppeteer from "puppeteer-core";

const [executablePath, url, line] = process.argv.slice(2);
const browser = await puppeteer.launch({ browser: "firefox", executablePath });
try {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(`${error}`));
  await page.setViewport({ width: 1200, height: 1400 });
  await page.goto(url);
  await page.addScriptTag({ path: "scripts/live_notebook.js" });
  await page.waitForFunction("liveLab.isReady()", { timeout: 90_000 });
  await page.evaluate("liveLab.tidy()");
  await page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})");
  await page.waitForSelector(".cruel-slow-motion");

  const textOf = (selector) => page.$eval(selector, (element) => element.textContent);
  const until = (selector, text) =>
    page.waitForFunction(
      (...[where, start]) => document.querySelector(where).textContent.startsWith(start),
      { polling: "mutation" },
      selector,
      text,
    );
  const middleOf = async (selector) => {
    const { x, y, width, height } = await (await page.$(`.cruel-board ${selector}`)).boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const goToPileOf = async (card) => {
    const pile = await page.$eval(`.cruel-board [data-card="${card}"]`, (e) => e.dataset.inPile);
    await page.keyboard.press("Home");
    await page.keyboard.type(`${Number(pile) + 1}`);
  };

  // The moves are made with clicks, drags and keys in turn.
  for (const [index, move] of line.split(" ").entries()) {
    const [card, onto] = move.split("-");
    const from = `[data-card="${card}"]`;
    const to = onto === "F" ? `[data-foundation="${card[1]}"]` : `[data-card="${onto}"]`;
    if (move === "redeal") {
      await page.click(".cruel-redeal");
    } else if (index % 3 === 0) {
      for (const each of [from, to]) await page.mouse.click(...(await middleOf(each)));
    } else if (index % 3 === 1) {
      await page.mouse.move(...(await middleOf(from)));
      await page.mouse.down();
      await page.mouse.move(...(await middleOf(to)), { steps: 3 });
      await page.mouse.up();
    } else {
      await goToPileOf(card);
      await page.keyboard.press(onto === "F" ? "f" : "Enter");
      if (onto !== "F") await goToPileOf(onto).then(() => page.keyboard.press("Enter"));
    }
    await until(".cruel-progress", `${index + 1} move`);
  }

  await page.click('.cruel-slow-motion [data-card="KD"]');
  await page.click(".cruel-forward");
  for (let count = 0; count < 4; count++) await page.keyboard.press("ArrowRight");
  await until(".cruel-slow-motion .cruel-message", "Cut after");
  const seen = {
    status: await textOf(".cruel-board .cruel-message"),
    formula: await textOf(".cruel-formula strong"),
    packet: await page.$$eval("[data-place] [data-card]", (all) => all.map((e) => e.dataset.card)),
    errors,
  };
  console.log(JSON.stringify(seen));
} finally {
  await browser.close();
}
