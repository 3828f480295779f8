// Takes a user's character or level, from a drop or from the panel.
import { element, messageOf, typed } from "./dom.js";

/** @typedef {"character" | "level" | "either"} Role */

/**
 * @param {string} text
 * @param {"bad" | ""} tone
 */
function tell(text, tone = "") {
    Object.assign(element("file-notice"), { hidden: false, textContent: text, className: `card ${tone}` });
}

/**
 * Returns why the files were refused, or nothing.
 * @param {import("./types.js").Module} module
 * @param {import("./types.js").Playground} game
 * @param {File[]} files
 * @param {Role} role
 */
async function load(module, game, files, role) {
    const file = files.find(({ name }) => /\.(gltf|glb|fbx|obj)$/i.test(name));
    if (!file) {
        return `${files[0].name}: the page reads glTF, GLB, FBX and OBJ files`;
    }
    const large = files.find(({ size }) => size > module.maxMegabytes * 1e6);
    if (large) {
        return `${large.name}: the file is larger than the limit of ${module.maxMegabytes} MB`;
    }
    const scale = typed("level-scale", HTMLInputElement);
    if (!scale.checkValidity()) {
        return "The metres to a unit of the level must be from 0.0001 to 1000";
    }
    tell(`Reading ${file.name}`);
    const { readModel } = await import("./model.js");
    const bytes = await file.arrayBuffer();
    const model = await readModel(file.name, bytes, files).catch(messageOf);
    const moves = typeof model !== "string" && (model.clips.length > 0 || model.parts.some(({ joint }) => joint < 0));
    module.model = model;
    module.FS.writeFile(file.name, new Uint8Array(bytes));
    try {
        const isCharacter = role === "character" || (role === "either" && moves);
        const error = isCharacter
            ? game.loadCharacter(file.name)
            : game.loadLevel(file.name, scale.valueAsNumber, typed("level-z", HTMLInputElement).checked);
        tell(isCharacter ? game.description() : `${file.name} is the level`);
        return error;
    } finally {
        module.FS.unlink(file.name);
        module.model = undefined;
    }
}

/**
 * @param {import("./types.js").Module} module
 * @param {import("./types.js").Playground} game
 * @param {() => void} rebuilt Called when the game has been built anew.
 */
export function acceptFiles(module, game, rebuilt) {
    /**
     * @param {FileList | null | undefined} list
     * @param {Role} role
     */
    const accept = async (list, role) => {
        if (list && list.length > 0) {
            const error = await load(module, game, [...list], role).catch(messageOf);
            if (error === "") {
                rebuilt();
            } else {
                tell(error, "bad");
            }
        }
    };
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        event.preventDefault();
        accept(event.dataTransfer?.files, "either");
    });
    for (const role of /** @type {const} */ (["character", "level"])) {
        const input = typed(role, HTMLInputElement);
        // It is emptied, so that the same file can be chosen again.
        input.onchange = () => accept(input.files, role).then(() => (input.value = ""));
    }
    element("file-notice").onclick = () => (element("file-notice").hidden = true);
    element("leave").onclick = () => {
        game.leaveLevel();
        element("file-notice").hidden = true;
        rebuilt();
    };
}
