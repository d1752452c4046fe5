// When the memory of a matrix is freed.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import type { Handle } from "../runtime/api.js";
import type { Instance } from "../runtime/instance.js";

/** What an owner holds. It refers to no owner, so that the collector can keep it. */
export class Resource {
  /** No scope frees it. */
  isKept = false;
  isWatched = false;

  constructor(
    readonly instance: Instance,
    /** Zero once it is freed. */
    public handle: Handle,
  ) {}

  free(): void {
    if (!this.handle) return;
    this.instance.destroy(this.handle);
    this.handle = 0;
    if (this.isWatched) collector.unregister(this);
  }
}

export interface Owner {
  readonly resource: Resource;
}

const collector = new FinalizationRegistry<Resource>((resource) => {
  resource.free();
});

function watch(owner: Owner): void {
  if (!owner.resource.handle) return;
  owner.resource.isWatched = true;
  collector.register(owner, owner.resource, owner.resource);
}

const leastLimit = 1024;

/** The owners made in one scope. */
class Region {
  owners: Owner[] = [];
  private limit = leastLimit;

  add(owner: Owner): void {
    if (this.owners.push(owner) < this.limit) return;
    this.owners = this.owners.filter(({ resource }) => resource.handle);
    this.limit = Math.max(leastLimit, 2 * this.owners.length);
  }
}

// Telling the collector of a small matrix costs more than computing it, and the collector acts
// only between tasks. So it hears of those that are still there when the task's code has run.
let outermost = new Region();
let current: Region | undefined;

export function adopt(owner: Owner): void {
  if (current) {
    current.add(owner);
    return;
  }
  if (outermost.owners.length === 0) void Promise.resolve().then(watchOutermost);
  outermost.add(owner);
}

function watchOutermost(): void {
  outermost.owners.forEach(watch);
  outermost = new Region();
}

/** The resources of `value`, and of whatever arrays and plain objects it holds. */
function findResources(value: unknown, found = new Set<unknown>()): Set<unknown> {
  if (typeof value !== "object" || value === null || found.has(value)) return found;
  found.add(value);
  if (value instanceof Resource || ArrayBuffer.isView(value)) return found;
  const parts =
    value instanceof Map || value instanceof Set ? value.values() : Object.values(value);
  for (const part of parts) findResources(part, found);
  return found;
}

/**
 * Runs `action`, and then frees the matrices that it made. Those in its result survive, and
 * belong to the enclosing scope. `action` must not be asynchronous.
 */
export function scope<T>(action: () => T): T {
  const outer = current;
  const region = (current = new Region());
  let survivors: Set<unknown> | undefined;
  try {
    const result = action();
    if (result instanceof Promise) throw new TypeError("A scope cannot be asynchronous.");
    if (typeof result === "object") survivors = findResources(result);
    return result;
  } finally {
    current = outer;
    for (const owner of region.owners) {
      if (owner.resource.isKept || survivors?.has(owner.resource)) adopt(owner);
      else owner.resource.free();
    }
  }
}
