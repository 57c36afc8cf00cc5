// Builds the committed bundle or, with --check, fails if it is stale.
import { readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const { outputFiles } = await build({
  entryPoints: { widget: "js/index.ts", loader: "js/loader.ts" },
  outdir: "cruel_widget/static",
  bundle: true,
  minify: true,
  format: "esm",
  // anywidget itself needs these versions.
  target: ["chrome116", "firefox124", "safari17.4"],
  write: false,
});

for (const { path, text } of outputFiles) {
  if (!process.argv.includes("--check")) {
    await writeFile(path, text);
  } else if (text !== (await readFile(path, "utf8").catch(() => null))) {
    console.error(`${path} is stale: run "npm run build" and commit the result.`);
    process.exitCode = 1;
  }
}
