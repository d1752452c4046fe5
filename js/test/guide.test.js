// Runs the examples of the guide in order, in an empty folder with the packed package.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { makeFolder, root } from "./support.js";

const { folder, run } = makeFolder();
const write = (name, text) => writeFileSync(join(folder, name), text);

test("the tarball installs", () => {
  const tarball = run("npm", "pack", "--silent", "--ignore-scripts", join(root, "js")).trim();
  write("package.json", '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
});

test("the examples print what the guide says", () => {
  const guide = readFileSync(join(root, "docs/webassembly.md"), "utf8");
  let printed;
  let checked = 0;
  for (const [, language, text] of guide.matchAll(/^```(\w+)\n([^]*?)^```$/gm)) {
    if (language === "matlab") write(`${/(\w+)\(/.exec(text)[1]}.m`, text);
    if (language === "sh") printed = run("sh", "-ec", text);
    if (language === "js") printed = run("node", "--input-type=module", "-e", text);
    if (language === "text") {
      assert.equal(printed, text);
      ++checked;
    }
  }
  assert.ok(checked > 0);
});

test("the declarations check a caller, and a matrix passes to a compiled function", () => {
  write(
    "caller.ts",
    `import { colon, norm, plus } from "matdialect";
     import { evaluate } from "matdialect/evaluate";
     import library, { denoise } from "./filters.js";
     import { basel } from "./series.js";
     library.onOutput = () => {};
     const total: number = basel(2) + norm([3, 4]) + evaluate("").length;
     console.log(total, denoise.results(2, colon(1, 4), 2)[1]);
     export function wrong() {
       // @ts-expect-error
       basel("2");
       // @ts-expect-error
       plus(1);
     }`,
  );
  const tsc = join(root, "js/node_modules/.bin/tsc");
  run(tsc, "--strict", "--module", "nodenext", "--target", "es2022", "caller.ts");
  assert.equal(run("node", "caller.js"), "6.25 3.5\n");
});
