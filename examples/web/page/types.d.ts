// The objects that pass between the page and the C++ in the folder above.

export interface Input {
    pressed: string[];
    held: string[];
    right: number;
    down: number;
    wheel: number;
    seconds: number;
    captured: boolean;
}

export interface Shown {
    scene: number;
    panels: boolean;
    debug: boolean;
    autopilot: boolean;
    reticle: boolean;
    mark?: [number, number];
    refusal: string;
    readings: { name: string; value: number; label: string; unit: string }[];
}

export type Field = { path: string; group: string; unit: string; range?: [number, number] } & (
    | { kind: "flag"; value: boolean }
    | { kind: "number"; value: number }
    | { kind: "vector"; value: number[] }
    | { kind: "choice"; value: number; names: string[] }
    | { kind: "whole"; value: string }
);

export interface Tab {
    name: string;
    presets: string[];
    code: string;
    fields: Field[];
}

export interface Playground {
    open(canvas: string, highQuality: boolean): boolean;
    frame(input: Input, width: number, height: number): Shown;
    scenes(): { name: string; title: string; advice: string; tab: string }[];
    tabs(): Tab[];
    set(tab: number, path: string, value: Field["value"]): void;
    choose(tab: number, preset: number): void;
    setRate(rate: number): void;
    description(): string;
    loadCharacter(path: string): string;
    loadLevel(path: string, scale: number, zIsUp: boolean): string;
    leaveLevel(): void;
}

/** Each array has three numbers a vertex or a triangle, except for the four bones and weights of each vertex. */
export interface Mesh {
    bones: { joint: number; inverseBind: number[] }[];
    positions: Float32Array;
    normals: Float32Array;
    boneIndices: Uint32Array;
    weights: Float32Array;
    indices: Uint32Array;
    colours: Uint8Array;
}

export interface Track {
    joint: number;
    [property: string]: number | { times: ArrayLike<number>; values: number[] };
}

export interface Model {
    joints: { name: string; parent: number; position: number[]; rotation: number[]; scale: number[] }[];
    parts: { name: string; joint: number; meshes: Mesh[] }[];
    clips: { name: string; duration: number; tracks: Track[] }[];
    triangles: number;
}

export interface Module {
    Playground: new () => Playground;
    keys(): { keys: string; action: string }[];
    maxMegabytes: number;
    FS: { writeFile(path: string, data: Uint8Array): void; unlink(path: string): void };
    /** What the next load takes, or why the file could not be read. */
    model?: Model | string;
}

declare global {
    /** The game's numbers after the last frame, for scripts. */
    var whipcord: Record<string, number>;
}
