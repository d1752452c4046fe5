import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** An empty folder, and a function that runs a command in it and gives the output. */
export function makeFolder() {
  const folder = mkdtempSync(join(tmpdir(), "matdialect-"));
  after(() => rmSync(folder, { recursive: true }));
  const env = { ...process.env, PATH: join(root, "build/bin") + delimiter + process.env.PATH };
  delete env.NODE_TEST_CONTEXT;
  const run = (program, ...args) =>
    execFileSync(program, args, { cwd: folder, env, encoding: "utf8" });
  return { folder, run };
}
