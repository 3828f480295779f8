// The tests of the web page. `run` serves it, and sets SITE, SHOTS and CHROMIUM.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { colours, Player, size } from "./player.js";
import { puppet } from "./puppet.js";

const site = `${process.env.SITE}?quality=low`;
const models = "/usr/share/assimp/models";
const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
});
after(() => browser.close());
const context = await browser.newContext({ viewport: size, permissions: ["clipboard-read", "clipboard-write"] });
const page = await context.newPage();
const player = new Player(page);

/** @type {string[]} */
const complaints = [];
page.on("pageerror", (error) => complaints.push(error.message));
page.on("console", (message) => /GL_INVALID|WebGL: INVALID/.test(message.text()) && complaints.push(message.text()));

/** @param {string} name */
const click = (name) => page.getByRole("button", { name, exact: true }).last().click();

/**
 * Returns what a fresh page says when it cannot start.
 * @param {(other: import("playwright-core").Page) => Promise<unknown>} spoil
 */
async function excuse(spoil) {
    const other = await context.newPage();
    await spoil(other);
    await other.goto(site);
    const text = await other.locator("#status.bad").innerText();
    await other.close();
    return text;
}

test("it explains a missing WebGL2 and a missing download", async () => {
    const noContext = () => (HTMLCanvasElement.prototype.getContext = () => null);
    assert.match(await excuse((other) => other.addInitScript(noContext)), /no WebGL2/);
    assert.match(await excuse((other) => other.route("**/*.wasm", (route) => route.fulfill({ status: 404 }))), /404/);
});

test("it shows progress, and then the game and its keys", async () => {
    const asked = new Promise((resolve) => page.route("**/*.wasm", resolve));
    await page.goto(site);
    const route = await asked;
    assert.ok(await page.locator("#progress").isVisible());
    await route.continue();
    await page.waitForFunction(() => globalThis.whipcord);
    assert.equal(await page.locator("#progress").evaluate((bar) => bar.getAttribute("value")), "1");
    assert.match(await page.locator("#keys").innerText(), /Hold left hook/);
    await player.press("p", "1");
    await player.captureMouse();
    await player.press("1");
    await player.expect((s) => s.paused && s.catches && s.ring === 0);
    const count = await player.shoot("start");
    assert.ok(count(colours.sky) > 9000 && count(colours.coat) > 800 && count(colours.rope, { bottom: 150 }) < 50);
});

test("a swing", async () => {
    await player.step(38, "w", "Shift");
    await player.press("Space");
    await player.step(10, "w", "Shift");
    await page.mouse.down();
    await player.step(80, "w");
    await player.expect((s) => s.hooked && s.tension > 785 && s.x > -5 && s.speed > 8);
    assert.ok((await player.shoot("swing"))(colours.rope, { bottom: 150 }) > 60);
    await page.mouse.up();
});

test("the sword hits, and leaves a trail", async () => {
    await player.press("4");
    await player.step(60, "w");
    await player.step(20);
    await player.cut();
    await player.step(45);
    await player.expect((s) => s.hits === 1);
    assert.ok((await player.shoot("cut"))(colours.trail, { top: 100 }) > 1000);
});

test("the bridge between the ships is cut", async () => {
    await player.press("7");
    await player.step(300, "w");
    await player.expect((s) => s.on_ground && s.x > 12 && s.span_lift < -1);
    assert.ok((await player.shoot("ships"))(colours.timber) > 3000);
    await player.cut();
    await player.step(90);
    await player.expect((s) => s.span_cut && s.y < -4 && !s.refused);
    await player.shoot("ships_cut");
});

test("the winch lifts, and the watchers follow", async () => {
    await player.press("8");
    const { crate_y: start } = await player.state();
    await player.step(60, "e");
    await player.expect((s) => s.crate_y > start + 0.7);
    await player.shoot("ropes");
    await player.press("9");
    await player.step(90);
    await player.expect((s) => s.aim_miss < 1 && s.look_miss < 1 && !s.refused);
    assert.ok((await player.shoot("aim"))(colours.violet) > 500);
});

test("settings are tuned, refused and copied", async () => {
    await page.evaluate(() => document.exitPointerLock());
    await player.press("1");
    await click("bungee");
    /** @type {(name: string, text: string) => Promise<void>} */
    const type = async (name, text) => {
        await page.locator(`[name="${name}"]`).fill(text);
        await page.keyboard.press("Enter");
    };
    await type("aim_radius", "0.25");
    await type("range", "-3");
    await player.expect((s) => s.refused && s.scene === 0);
    assert.match(await page.locator("#refusal").innerText(), /range/);
    await click("Copy as C++");
    await page.getByText("Copied to the clipboard").waitFor();
    const code = (await page.evaluate(() => navigator.clipboard.readText())).split("\n");
    for (const line of ["stiffness = 200.0f;", "aim_radius = 0.25f;", "range = 60.0f;"]) {
        assert.ok(code.includes(`settings.${line}`), line);
    }
    await player.shoot("tuning");
});

test("a bad file is explained, and changes nothing", async () => {
    const box = readFileSync(`${models}/glTF2/BoxTextured-glTF-Binary/BoxTextured.glb`);
    const needsMore = readFileSync(`${models}/glTF2/BoxTextured-glTF/BoxTextured.gltf`);
    assert.match(await player.drop("notes.txt", Buffer.from("words")), /notes.txt: the page reads glTF/);
    assert.match(await player.drop("empty.glb", Buffer.alloc(0)), /empty.glb: the file is empty/);
    assert.match(await player.drop("half.glb", box.subarray(0, 900)), /half.glb: the file is damaged, cut off/);
    assert.match(await player.drop("lone.gltf", needsMore), /lone.gltf: it needs BoxTextured0.bin/);
    assert.match(await player.drop("bones.fbx", readFileSync(`${models}/FBX/huesitos.fbx`)), /^bones.fbx: .*legs/);
    await player.expect((s) => s.x === -15);
});

test("a dropped level is walked on", async () => {
    const floor = "v -9 3 -9\nv -9 3 9\nv 9 3 9\nv 9 3 -9\nf 1 2 3 4\n";
    assert.match(await player.drop("floor.obj", Buffer.from(floor)), /floor.obj is the level/);
    const { x } = await player.state();
    await player.step(60, "w");
    await player.expect((s) => s.on_ground && s.x > x + 1 && Math.abs(s.y - 4.05) < 0.02);
    await click("Back to the course");
    await player.expect((s) => s.x === -15);
});

/**
 * @param {string} name
 * @param {Parameters<import("playwright-core").Page["setInputFiles"]>[1]} files
 */
async function climb(name, files) {
    assert.match(await player.notice(() => page.setInputFiles("#character", files)), /\d legs/);
    await player.press("3");
    await player.step(120, "w");
    await player.expect((s) => s.x > 46.5 && s.footsteps >= 2 && !s.refused);
    return player.shoot(name);
}

test("a character of the user's climbs the steps, and is the VR avatar", async () => {
    const count = await climb("puppet", { name: "puppet.gltf", mimeType: "model/gltf+json", buffer: puppet() });
    assert.ok(count(colours.green) > 500 && count(colours.coat) < 100);
    await player.press("5");
    await player.step(60);
    await player.expect((s) => s.vr_error < 10 && !s.refused);
    assert.ok((await player.shoot("avatar"))(colours.green) > 500);
});

const rigs = process.env.WHIPCORD_RIGS;
const rigFiles = rigs ? readdirSync(rigs) : [];
for (const name of rigFiles.filter((file) => /\.(glb|gltf|fbx)$/.test(file))) {
    const files = rigFiles.filter((file) => parse(file).name === parse(name).name).map((file) => `${rigs}/${file}`);
    test(`${name} climbs the steps`, async () => void (await climb(name, files)));
}

test("the browser had no complaint", () => assert.deepEqual(complaints, []));
