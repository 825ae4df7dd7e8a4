// Bundles the web admin into the folder that the first argument names.
import { readFile, writeFile } from "node:fs/promises";
import process from "node:process";
import { build } from "esbuild";
import { parse } from "yaml";

const folder = process.argv[2];
const options = {
  outdir: folder,
  bundle: true,
  minify: true,
  metafile: true,
  target: "es2021",
  logLevel: "warning",
};
const bundles = [
  await build({
    ...options,
    entryPoints: { app: "src/main.tsx", offline: "src/offline/main.tsx" },
  }),
  await build({ ...options, entryPoints: { editor: "src/editor/code.ts" }, format: "esm" }),
];
const description = parse(await readFile("../schema/openapi.yaml", "utf8"));
await writeFile(`${folder}/openapi.json`, JSON.stringify(description));

// The Debian package quotes the licence of each library that is listed here.
const libraries = bundles
  .flatMap((bundle) => Object.keys(bundle.metafile.inputs))
  .flatMap((path) => /(?<=^node_modules\/)(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
await writeFile(`${folder}/libraries.txt`, [...new Set(libraries)].sort().join("\n") + "\n");
