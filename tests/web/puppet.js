// A humanoid of rigid pieces as a glTF file, so that a character can be tested on any machine.

/** Returns the bytes of the file. Every piece is green. */
export function puppet() {
    /** @type {{ name: string, translation?: number[], mesh?: number, children?: number[] }[]} */
    const nodes = [];
    /** @type {(name: string, parent: number, ...translation: number[]) => number} */
    const add = (name, parent, ...translation) => {
        const joint = nodes.length;
        nodes.push({ name, translation, children: [joint + 1] }, { name: `piece${joint}`, mesh: 0 });
        nodes[parent]?.children?.push(joint);
        return joint;
    };
    const hips = add("Hips", -1, 0, 0.97, 0);
    const chest = add("Chest", add("Spine", hips, 0, 0.17, 0), 0, 0.18, 0);
    const head = add("Head", add("Neck", chest, 0, 0.18, 0), 0, 0.12, 0);
    for (const [end, side] of /** @type {const} */ ([["L", 1], ["R", -1]])) {
        const shin = add(`Shin.${end}`, add(`Thigh.${end}`, hips, 0.1 * side, -0.05, 0), 0, -0.4, 0.01);
        add(`Foot.${end}`, shin, 0, -0.42, -0.01);
        const forearm = add(`Forearm.${end}`, add(`Arm.${end}`, chest, 0.18 * side, 0.15, 0), 0.28 * side, 0, 0);
        add(`Hand.${end}`, forearm, 0.26 * side, 0, 0);
    }

    // The eight faces of an octahedron.
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((face) => {
        const [x, y, z] = [1, 2, 4].map((bit) => (face & bit ? -0.1 : 0.1));
        return x * y * z > 0 ? [x, 0, 0, 0, y, 0, 0, 0, z] : [x, 0, 0, 0, 0, z, 0, y, 0];
    });
    const bytes = Buffer.from(new Float32Array(corners).buffer);
    const bounds = { min: [-0.1, -0.1, -0.1], max: [0.1, 0.1, 0.1] };
    const floats = { bufferView: 0, componentType: 5126 };
    const uri = `data:application/octet-stream;base64,${bytes.toString("base64")}`;
    // A character needs a skin or an animation. This one's only key borrows its numbers from the first face.
    const target = { node: head, path: "translation" };
    const file = {
        asset: { version: "2.0" },
        scene: 0,
        scenes: [{ nodes: [hips] }],
        nodes,
        meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
        materials: [{ pbrMetallicRoughness: { baseColorFactor: [0, 1, 0, 1] } }],
        animations: [{ name: "Still", samplers: [{ input: 1, output: 2 }], channels: [{ sampler: 0, target }] }],
        accessors: [
            { ...floats, count: corners.length / 3, type: "VEC3", ...bounds },
            { ...floats, byteOffset: 4, count: 1, type: "SCALAR", min: [0], max: [0] },
            { ...floats, byteOffset: 12, count: 1, type: "VEC3" },
        ],
        bufferViews: [{ buffer: 0, byteLength: bytes.length }],
        buffers: [{ byteLength: bytes.length, uri }],
    };
    return Buffer.from(JSON.stringify(file));
}
