// Emscripten writes playground.js.
import type { Module } from "./types.js";

export default function createModule(options: { wasmBinary: ArrayBuffer }): Promise<Module>;
