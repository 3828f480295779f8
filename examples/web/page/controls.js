// Gathers the keys and the mouse between frames.

const buttons = ["MouseLeft", "MouseMiddle", "MouseRight"];

/** @returns {import("./types.js").Input} */
const nothing = () => ({ pressed: [], held: [], right: 0, down: 0, wheel: 0, seconds: 0, captured: false });

export class Controls {
    #input = nothing();
    /** @type {Set<string>} */
    #held = new Set();
    #canvas;

    /** @param {HTMLCanvasElement} canvas */
    constructor(canvas) {
        this.#canvas = canvas;
        addEventListener("keydown", (event) => this.#keyDown(event));
        addEventListener("keyup", (event) => this.#held.delete(event.code));
        addEventListener("blur", () => this.#held.clear());
        addEventListener("mouseup", (event) => this.#held.delete(buttons[event.button]));
        canvas.addEventListener("contextmenu", (event) => event.preventDefault());
        canvas.addEventListener("mousedown", (event) => {
            if (this.captured) {
                this.#hold(buttons[event.button]);
            } else {
                // A browser refuses for a moment after Esc. The invitation then stays, and the player clicks again.
                Promise.resolve(canvas.requestPointerLock()).catch(() => undefined);
            }
        });
        canvas.addEventListener("mousemove", (event) => {
            if (this.captured) {
                this.#input.right += event.movementX;
                this.#input.down += event.movementY;
            }
        });
        canvas.addEventListener("wheel", (event) => (this.#input.wheel -= Math.sign(event.deltaY)), { passive: true });
    }

    get captured() {
        return document.pointerLockElement === this.#canvas;
    }

    /**
     * Acts as if a key had been tapped, for a button on the panel.
     * @param {string} key
     */
    tap(key) {
        this.#input.pressed.push(key);
    }

    /**
     * Returns all that has happened since the last call.
     * @param {number} seconds
     */
    take(seconds) {
        const input = { ...this.#input, held: [...this.#held], seconds, captured: this.captured };
        this.#input = nothing();
        return input;
    }

    /** @param {string} name */
    #hold(name) {
        this.#held.add(name);
        this.tap(name);
    }

    /** @param {KeyboardEvent} event */
    #keyDown(event) {
        // A control of the panel keeps the keys that work it.
        const onPanel = event.target instanceof Element && !this.captured ? event.target : undefined;
        const typing = onPanel?.matches("input[type=number], input[type=text], select, textarea");
        const working = onPanel?.matches("input, button, summary") && /^(Space|Arrow)/.test(event.code);
        if (typing || working || event.ctrlKey || event.metaKey || event.altKey) {
            return;
        }
        if (/^(Key|Digit|Arrow|Space)/.test(event.code)) {
            event.preventDefault();
        }
        if (!event.repeat) {
            this.#hold(event.code);
        }
    }
}
