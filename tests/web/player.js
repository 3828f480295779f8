// Plays the page with real key and mouse events. Nothing here waits for a fixed time.
import assert from "node:assert/strict";
import { PNG } from "pngjs";

export const size = { width: 960, height: 600 };

/** @typedef {(red: number, green: number, blue: number) => boolean} Colour */

/** @satisfies {Record<string, Colour>} */
export const colours = {
    sky: (r, g, b) => b > 150 && b > g + 20 && g > r + 20,
    coat: (r, g, b) => r > 130 && r > 2.2 * g && r > 2.2 * b,
    rope: (r, g, b) => r > 90 && g > 0.85 * r && b < 0.6 * g,
    trail: (r, g, b) => b > 225 && g > 170 && r < 130,
    timber: (r, g, b) => r > 100 && r > 1.3 * g && g > 1.5 * b,
    green: (r, g, b) => g > 110 && g > 2 * r && g > 2 * b,
    violet: (r, g, b) => r > 1.3 * g && b > 1.5 * g && b > 90,
};

export class Player {
    /** @param {import("playwright-core").Page} page */
    constructor(page) {
        this.page = page;
    }

    /** The game's numbers, after a frame that began later than every event sent so far. */
    state() {
        return this.page.evaluate(async () => {
            await new Promise(requestAnimationFrame);
            await new Promise(requestAnimationFrame);
            return whipcord;
        });
    }

    /** @param {(state: Record<string, number>) => unknown} condition */
    async expect(condition) {
        const state = await this.state();
        assert.ok(condition(state), `expected ${condition} of ${JSON.stringify(state)}`);
        return state;
    }

    /** @param {string[]} keys */
    async press(...keys) {
        for (const key of keys) {
            await this.page.keyboard.press(key);
        }
        await this.state();
    }

    /**
     * Takes so many single steps with some keys held down, which leaves the game paused.
     * @param {number} count
     * @param {string[]} held
     */
    async step(count, ...held) {
        const { keyboard } = this.page;
        await Promise.all(held.map((key) => keyboard.down(key)));
        await Promise.all(Array.from({ length: count }, () => [keyboard.down("n"), keyboard.up("n")]).flat());
        await this.state();
        await Promise.all(held.map((key) => keyboard.up(key)));
    }

    async captureMouse() {
        await this.page.mouse.click(size.width / 2, size.height / 2);
        await this.page.waitForFunction(() => whipcord.captured);
    }

    async cut() {
        await this.page.mouse.down({ button: "right" });
        await this.page.mouse.up({ button: "right" });
    }

    /**
     * Saves a screenshot, and returns a function that counts a colour's pixels between the panels.
     * @param {string} name
     */
    async shoot(name) {
        await this.state();
        const { data, width } = PNG.sync.read(await this.page.screenshot({ path: `${process.env.SHOTS}/${name}.png` }));
        /** @param {Colour} colour */
        return (colour, { left = 260, right = 610, top = 0, bottom = 470 } = {}) => {
            let count = 0;
            for (let y = top; y < bottom; ++y) {
                for (let at = 4 * (y * width + left); at < 4 * (y * width + right); at += 4) {
                    count += Number(colour(data[at], data[at + 1], data[at + 2]));
                }
            }
            return count;
        };
    }

    /**
     * Drops a file on the page, and returns what the page then says.
     * @param {string} name
     * @param {Buffer} bytes
     */
    async drop(name, bytes) {
        const dataTransfer = await this.page.evaluateHandle(
            ([called, base64]) => {
                const transfer = new DataTransfer();
                transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], called));
                return transfer;
            },
            [name, bytes.toString("base64")],
        );
        return this.notice(() => this.page.dispatchEvent("#view", "drop", { dataTransfer }));
    }

    /**
     * Returns what the page says of the file that `give` hands it.
     * @param {() => Promise<void>} give
     */
    async notice(give) {
        const notice = this.page.locator("#file-notice");
        await notice.evaluate((element) => (element.textContent = ""));
        await give();
        return notice.filter({ hasText: /^(?!Reading)./ }).innerText();
    }
}
