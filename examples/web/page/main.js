// Loads the game, and runs it once a frame.
import { Controls } from "./controls.js";
import { element, messageOf, typed } from "./dom.js";
import { acceptFiles } from "./files.js";
import { Panel } from "./panel.js";
import createModule from "./playground.js";

const noWebGl =
    "This browser gives the page no WebGL2, which the playground draws with. " +
    "Turn on hardware acceleration in the browser's settings, or try another browser.";

/** @param {string} text */
function stop(text) {
    document.exitPointerLock?.();
    element("curtain").hidden = false;
    element("progress").hidden = true;
    Object.assign(element("status"), { textContent: text, className: "bad" });
}

/** @param {string} url */
async function download(url) {
    const response = await fetch(url);
    if (!response.ok || !response.body) {
        throw new Error(`the server answered ${response.status} for ${url}`);
    }
    // The length of a compressed file does not tell how many bytes will come out of it.
    const total = response.headers.has("Content-Encoding") ? 0 : Number(response.headers.get("Content-Length"));
    let received = 0;
    const counter = new TransformStream({
        transform(chunk, output) {
            received += chunk.length;
            element("status").textContent = `Loading: ${(received / 1e6).toFixed(1)} MB`;
            if (total > 0) {
                typed("progress", HTMLProgressElement).value = received / total;
            }
            output.enqueue(chunk);
        },
    });
    return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

async function start() {
    if (!document.createElement("canvas").getContext("webgl2")) {
        return stop(noWebGl);
    }
    const query = new URLSearchParams(location.search);
    const highQuality = query.get("quality") !== "low";
    const module = await createModule({ wasmBinary: await download("playground.wasm") });
    const game = new module.Playground();
    if (!game.open("#view", highQuality)) {
        return stop(noWebGl);
    }
    const canvas = typed("view", HTMLCanvasElement);
    canvas.addEventListener("webglcontextlost", () => stop("The browser took the graphics away. Load the page again."));
    const controls = new Controls(canvas);
    const panel = new Panel(module, game, controls);
    acceptFiles(module, game, () => panel.forgetScene());
    controls.tap(`Digit${1 + game.scenes().findIndex((scene) => scene.name === query.get("scene"))}`);

    let frames = 0;
    let last = await new Promise(requestAnimationFrame);
    element("curtain").hidden = true;
    while (element("curtain").hidden) {
        const now = await new Promise(requestAnimationFrame);
        const density = highQuality ? Math.min(devicePixelRatio, 2) : 0.5;
        const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * density));
        if (canvas.width !== width || canvas.height !== height) {
            Object.assign(canvas, { width, height });
        }
        const shown = game.frame(controls.take((now - last) / 1000), width, height);
        last = now;
        globalThis.whipcord = {
            ...Object.fromEntries(shown.readings.map(({ name, value }) => [name, value])),
            frame: ++frames,
            scene: shown.scene,
            debug: Number(shown.debug),
            autopilot: Number(shown.autopilot),
            captured: Number(controls.captured),
        };
        panel.show(shown, globalThis.whipcord);
    }
}

start().catch((error) => {
    stop(`The playground has stopped: ${messageOf(error)}`);
    throw error;
});
