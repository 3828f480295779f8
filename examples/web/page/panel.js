// All that the page shows over the view, but for the settings and the files.
import { element, make, typed } from "./dom.js";
import { Tuning } from "./tuning.js";

const switches = [
    { text: "Pause", key: "KeyP", reading: "paused" },
    { text: "Step", key: "KeyN" },
    { text: "Slow", key: "KeyT", reading: "slow" },
    { text: "Debug", key: "KeyG", reading: "debug" },
    { text: "Autopilot", key: "KeyO", reading: "autopilot" },
];

export class Panel {
    #game;
    #controls;
    #tuning;
    #scene = -1;

    /**
     * @param {import("./types.js").Module} module
     * @param {import("./types.js").Playground} game
     * @param {import("./controls.js").Controls} controls
     */
    constructor(module, game, controls) {
        this.#game = game;
        this.#controls = controls;
        this.#tuning = new Tuning(game);
        for (const { keys, action } of module.keys()) {
            element("keys").append(make("li", {}, make("kbd", {}, keys), " ", action));
        }
        element("switches").append(...switches.map(({ text, key }) => this.#button(text, key)));
        const rate = typed("rate", HTMLInputElement);
        rate.oninput = () => {
            game.setRate(rate.valueAsNumber);
            element("rate-shown").textContent = rate.value;
        };
    }

    /** Call this when the game has been built anew. */
    forgetScene() {
        this.#scene = -1;
    }

    /**
     * @param {import("./types.js").Shown} shown
     * @param {Record<string, number>} numbers
     */
    show(shown, numbers) {
        if (shown.scene !== this.#scene) {
            this.#enter(shown.scene);
        }
        element("panels").hidden = !shown.panels;
        element("invitation").hidden = this.#controls.captured;
        element("readings").textContent = shown.readings
            .filter((reading) => reading.label !== "")
            .map((reading) => `${reading.label} ${reading.value.toFixed(1)} ${reading.unit}`)
            .join("\n");
        switches.forEach(({ reading }, i) => {
            element("switches").children[i].ariaPressed = reading ? String(numbers[reading] !== 0) : null;
        });
        Object.assign(element("refusal"), { hidden: shown.refusal === "", textContent: `Refused: ${shown.refusal}` });
        Object.assign(element("reticle"), { hidden: !shown.reticle, className: numbers.catches ? "catches" : "" });
        element("mark").hidden = !shown.reticle || !shown.mark;
        if (shown.mark) {
            Object.assign(element("mark").style, { left: `${100 * shown.mark[0]}%`, top: `${100 * shown.mark[1]}%` });
        }
    }

    /**
     * @param {string} text
     * @param {string} key
     */
    #button(text, key) {
        return make("button", { onclick: () => this.#controls.tap(key) }, text);
    }

    /** @param {number} index */
    #enter(index) {
        this.#scene = index;
        const scenes = this.#game.scenes();
        const buttons = scenes.map((scene, i) => this.#button(scene.title, `Digit${i + 1}`));
        buttons[index].ariaPressed = "true";
        element("scenes").replaceChildren(...buttons);
        element("title").textContent = scenes[index].title;
        element("advice").textContent = scenes[index].advice;
        element("leave").hidden = scenes[index].name !== "level";
        element("description").textContent = this.#game.description();
        this.#tuning.open(scenes[index].tab);
    }
}
