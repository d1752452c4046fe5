// Runs MATLAB code in numbl, for ./dev bench: PACKAGE LEVEL FOLDER CODE.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import process from "node:process";
import { pathToFileURL } from "node:url";

const [root, optimization, folder, code] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(`${root}/dist-lib/${name}.js`).href);
const { executeCode } = await load("lib");
const { initNodePlatform, scanMFiles } = await load("node");

// With `mip`, it would download a package.
const platform = await initNodePlatform({ mip: false, webgpu: false, adapters: true });
if (!platform.nativeAddonLoaded || !platform.nativeBridge) {
  throw new Error("numbl lacks its native addon or koffi, and would be slower than it can be");
}
const onOutput = (text) => process.stdout.write(text);
executeCode(code, { optimization, onOutput }, scanMFiles(folder), "eval.m", [folder]);
