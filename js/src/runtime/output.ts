// Where a module's output goes.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import type { OutputCallback } from "./types.js";

type Stream = Parameters<OutputCallback>[1];

export class Output {
  callback: OutputCallback | undefined;
  /** The console takes whole lines. */
  private readonly unfinished = { stdout: "", stderr: "" };
  private thrown: { error: unknown } | undefined;

  write(text: string, stream: Stream): void {
    try {
      if (this.callback) this.callback(text, stream);
      else this.writeToConsole(text, stream);
    } catch (error) {
      // An exception would unwind the module's frames without running their clean-ups.
      this.thrown ??= { error };
    }
  }

  /** Ends a call: prints any last part of a line, and throws what the callback threw. */
  finish(): void {
    if (this.unfinished.stdout) this.writeToConsole("\n", "stdout");
    if (this.unfinished.stderr) this.writeToConsole("\n", "stderr");
    const { thrown } = this;
    this.thrown = undefined;
    if (thrown) throw thrown.error;
  }

  private writeToConsole(text: string, stream: Stream): void {
    const end = text.lastIndexOf("\n");
    if (end >= 0) {
      console[stream === "stdout" ? "log" : "warn"](
        "%s",
        this.unfinished[stream] + text.slice(0, end),
      );
      this.unfinished[stream] = "";
    }
    this.unfinished[stream] += text.slice(end + 1);
  }
}
