// Reads a model with the loaders of three.js, and flattens it into the arrays that three_import.cpp copies.
import { Bone, Group, LoadingManager, Mesh, PropertyBinding, SkinnedMesh } from "three";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { messageOf } from "./dom.js";
import { flattenMesh } from "./mesh.js";

/** @typedef {import("three").Object3D} Node */
/** @typedef {{ scene: Node, animations: import("three").AnimationClip[] }} Parsed */

/**
 * What the file names is looked for only among the files that came with it, and never on the network.
 * @param {string} name
 * @param {ArrayBuffer} bytes
 * @param {File[]} files
 * @returns {Promise<Parsed>}
 */
async function parse(name, bytes, files) {
    const urls = new Map(files.map((file) => [file.name, URL.createObjectURL(file)]));
    /** @type {string[]} */
    const missing = [];
    const manager = new LoadingManager().setURLModifier((url) => {
        if (/^(data|blob):/.test(url)) {
            return url;
        }
        const wanted = decodeURIComponent(url).replace(/^.*[/\\]/, "");
        if (!urls.has(wanted)) {
            missing.push(wanted);
        }
        return urls.get(wanted) ?? "data:,";
    });
    const idle = new Promise((resolve) => (manager.onLoad = () => resolve(undefined)));
    try {
        if (/\.(gltf|glb)$/i.test(name)) {
            return await new GLTFLoader(manager).parseAsync(bytes, "");
        }
        manager.itemStart(name);
        const scene = /\.fbx$/i.test(name)
            ? new FBXLoader(manager).parse(bytes, "")
            : new OBJLoader(manager).parse(new TextDecoder().decode(bytes));
        manager.itemEnd(name);
        await idle; // For the textures.
        return { scene, animations: scene.animations };
    } catch (error) {
        const needed = missing.find((file) => !/\.(png|jpe?g|webp)$/i.test(file));
        const cause = needed
            ? `it needs ${needed}, so give both files together`
            : `the file is damaged, cut off or not a model (${messageOf(error)})`;
        throw new Error(cause, { cause: error });
    } finally {
        urls.forEach((url) => URL.revokeObjectURL(url));
    }
}

/**
 * The meshes that are a node's own. The glTF loader makes a group of unnamed meshes from one with several materials.
 * @param {Node} node
 * @returns {Mesh[]}
 */
function meshesOf(node) {
    if (node instanceof Mesh) {
        return [node];
    }
    const pieces = node instanceof Group && node.userData.name !== undefined ? node.children : [];
    return pieces.filter((piece) => piece instanceof Mesh).filter((piece) => piece.userData.name === undefined);
}

/**
 * The loaders take dots and colons out of names, which the search for arms and legs needs.
 * @param {Node} node
 * @returns {string}
 */
const nameOf = (node) => node.userData.name ?? node.userData.originalName ?? node.name;

/**
 * @param {import("three").KeyframeTrack} track
 * @param {Node} scene
 */
function targetOf(track, scene) {
    const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
    return { node: /** @type {Node} */ (PropertyBinding.findNode(scene, nodeName)), propertyName };
}

/**
 * @param {import("three").KeyframeTrack} track
 * @param {Node} scene
 * @param {Map<Node, number>} joints
 * @returns {import("./types.js").Track[]} One, or none if the track moves no joint.
 */
function flattenTrack(track, scene, joints) {
    const { node, propertyName } = targetOf(track, scene);
    const joint = joints.get(node);
    if (joint === undefined || !["position", "quaternion", "scale"].includes(propertyName)) {
        return [];
    }
    // A cubic key holds a tangent on either side of its value.
    const width = propertyName === "quaternion" ? 4 : 3;
    const cubic = track.getValueSize() === 3 * width;
    const values = [...track.values].filter((_, i) => !cubic || Math.floor(i / width) % 3 === 1);
    return [{ joint, [propertyName]: { times: track.times, values } }];
}

/**
 * Rejects with the cause, which does not name the file.
 * @param {string} name
 * @param {ArrayBuffer} bytes
 * @param {File[]} files All that came together.
 * @returns {Promise<import("./types.js").Model>}
 */
export async function readModel(name, bytes, files) {
    const { scene, animations } = await parse(name, bytes, files);
    if (!scene) {
        throw new Error("the file has no scene");
    }
    const root = new Group().add(scene);
    root.name = "(model)";
    root.updateMatrixWorld(true);
    const moved = new Set(animations.flatMap((clip) => clip.tracks.map((track) => targetOf(track, scene).node)));

    /** @type {import("./types.js").Model} */
    const model = { joints: [], parts: [], clips: [], triangles: 0 };
    /** @type {Map<Node, number>} */
    const joints = new Map();
    /** @type {{ node: Node, meshes: Mesh[], carrier: Node }[]} */
    const holders = [];
    /** @type {(node: Node, parent: Node) => void} */
    const visit = (node, parent) => {
        const meshes = meshesOf(node);
        const children = node.children.filter((child) => !meshes.some((mesh) => mesh === child));
        // The FBX loader repeats a bone, in its own place, for each further skin that uses it.
        const repeated = node instanceof Bone && parent instanceof Bone && node.name === parent.name;
        if (repeated) {
            joints.set(node, joints.get(parent) ?? 0);
        } else if (meshes.length === 0 || children.length > 0 || moved.has(node)) {
            model.joints.push({
                name: nameOf(node),
                parent: joints.get(parent) ?? -1,
                position: node.position.toArray(),
                rotation: node.quaternion.toArray(),
                scale: node.scale.toArray(),
            });
            joints.set(node, model.joints.length - 1);
        }
        if (meshes.length > 0) {
            holders.push({ node, meshes, carrier: joints.has(node) ? node : parent });
        }
        children.forEach((child) => visit(child, node));
    };
    visit(root, root);

    for (const { node, meshes, carrier } of holders) {
        const joint = meshes.some((mesh) => mesh instanceof SkinnedMesh) ? -1 : (joints.get(carrier) ?? 0);
        const flat = meshes.map((mesh) => flattenMesh(mesh, carrier, joints));
        model.parts.push({ name: nameOf(node), joint, meshes: flat });
        model.triangles += flat.reduce((sum, mesh) => sum + mesh.indices.length / 3, 0);
    }
    model.clips = animations.map((clip) => ({
        name: clip.name,
        duration: Math.max(clip.duration, 0),
        tracks: clip.tracks.flatMap((track) => flattenTrack(track, scene, joints)),
    }));
    return model;
}
