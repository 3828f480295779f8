// The tabs of settings. They are made from the library's field visitors, so nothing here names a setting.
import { element, make, typed } from "./dom.js";

/** @typedef {import("./types.js").Field} Field */
/** @typedef {{ inputs: HTMLElement[], show: (field: Field) => void }} Control */

/** @param {unknown} value */
const rounded = (value) => String(Number(Number(value).toPrecision(6)));

/**
 * A wide range gets a slider that is finer near its low end.
 * @param {[number, number]} range
 * @param {(value: number) => void} change
 */
function slider([low, high], change) {
    const power = low < 0 ? 1 : Math.max(1, Math.log10(high - low));
    const input = make("input", { type: "range", min: "0", max: "1", step: "0.001", tabIndex: -1 });
    input.oninput = () => {
        const value = Number((low + (high - low) * input.valueAsNumber ** power).toPrecision(4));
        change(Math.min(Math.max(value, low), high));
    };
    /** @param {number} value */
    const show = (value) => (input.valueAsNumber = ((value - low) / (high - low)) ** (1 / power) || 0);
    return { input, show };
}

/**
 * @param {Field} field
 * @param {(value: Field["value"]) => void} change
 * @returns {Control}
 */
function controlFor(field, change) {
    const name = field.path;
    if (field.kind === "flag") {
        const box = make("input", { name, type: "checkbox", onchange: () => change(box.checked) });
        return { inputs: [box], show: (now) => (box.checked = Boolean(now.value)) };
    }
    if (field.kind === "choice") {
        const options = field.names.map((text) => make("option", { text }));
        const list = make("select", { name, onchange: () => change(list.selectedIndex) }, ...options);
        return { inputs: [list], show: (now) => (list.selectedIndex = Number(now.value)) };
    }
    if (field.kind === "whole") {
        const text = make("input", { name, type: "text", pattern: "-?[0-9]+", required: true });
        text.onchange = () => text.reportValidity() && change(text.value);
        return { inputs: [text], show: (now) => (text.value = String(now.value)) };
    }
    if (field.kind === "vector") {
        const boxes = field.value.map(() => make("input", { name, type: "number", step: "any" }));
        boxes.forEach((box) => (box.onchange = () => change(boxes.map((each) => each.valueAsNumber))));
        return { inputs: boxes, show: (now) => [now.value].flat().forEach((v, i) => (boxes[i].value = rounded(v))) };
    }
    const box = make("input", { name, type: "number", step: "any", onchange: () => change(box.valueAsNumber) });
    const bar = field.range && slider(field.range, change);
    return {
        inputs: bar ? [bar.input, box] : [box],
        show: (now) => {
            box.value = rounded(now.value);
            bar?.show(Number(now.value));
        },
    };
}

export class Tuning {
    #game;
    #tab = 0;
    /** @type {Map<string, Control>} */
    #controls = new Map();

    /** @param {import("./types.js").Playground} game */
    constructor(game) {
        this.#game = game;
        element("copy").onclick = () => this.#copy();
    }

    /**
     * Shows the scene's tabs, with the named one at the front.
     * @param {string} name
     */
    open(name) {
        const tabs = this.#game.tabs();
        this.#tab = tabs.findIndex((tab) => tab.name === name);
        const buttons = tabs.map((tab) =>
            make("button", { ariaPressed: String(tab.name === name), onclick: () => this.open(tab.name) }, tab.name),
        );
        element("tabs").replaceChildren(...buttons);
        const { presets, code, fields } = tabs[this.#tab];
        /** @param {number} preset */
        const choose = (preset) => {
            this.#game.choose(this.#tab, preset);
            this.#refresh();
        };
        const choices = presets.map((text, i) => make("button", { onclick: () => choose(i) }, text));
        element("presets").replaceChildren(...choices);
        element("copy").hidden = code === "";
        this.#build(fields);
        this.#refresh();
    }

    /** @param {Field[]} fields */
    #build(fields) {
        const list = element("fields");
        const unfolded = [...list.querySelectorAll("details[open] > summary")].map((summary) => summary.textContent);
        /** @type {Map<string, HTMLElement>} */
        const groups = new Map([["", list]]);
        list.replaceChildren();
        this.#controls.clear();
        for (const field of fields) {
            const control = controlFor(field, (value) => {
                this.#game.set(this.#tab, field.path, value);
                this.#refresh();
            });
            this.#controls.set(field.path, control);
            if (!groups.has(field.group)) {
                const open = unfolded.includes(field.group);
                const fold = make("details", { open }, make("summary", {}, field.group));
                groups.set(field.group, list.appendChild(fold));
            }
            const short = field.path.slice(field.group.length).replace(/^\./, "");
            const label = make("span", {}, short, " ", make("small", { className: "quiet" }, field.unit));
            groups.get(field.group)?.append(make("label", { className: "field" }, label, ...control.inputs));
        }
    }

    /** Shows the settings as they now are, so that a refused value springs back. A list may have changed its length. */
    #refresh() {
        const { fields } = this.#game.tabs()[this.#tab];
        if (fields.length !== this.#controls.size || fields.some((field) => !this.#controls.has(field.path))) {
            this.#build(fields);
        }
        fields.forEach((field) => this.#controls.get(field.path)?.show(field));
        element("copy").textContent = "Copy as C++";
        element("code").hidden = true;
    }

    async #copy() {
        const { code } = this.#game.tabs()[this.#tab];
        try {
            await navigator.clipboard.writeText(code);
            element("copy").textContent = "Copied to the clipboard";
        } catch {
            // A page that is not served securely has no clipboard.
            Object.assign(typed("code", HTMLTextAreaElement), { hidden: false, value: code }).select();
            element("copy").textContent = "Copy it from the box below";
        }
    }
}
