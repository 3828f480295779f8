// Flattens one mesh of three.js: its vertices, its skin, and a colour for each triangle.
import { Color, SkinnedMesh, SRGBColorSpace, Vector2 } from "three";

/** @typedef {import("three").Object3D} Node */
/** @typedef {import("three").Material & { color?: Color, map?: import("three").Texture | null }} Material */

/** A texture is read at this size, which is enough for one colour a triangle. */
const textureSize = 256;

/** @type {WeakMap<import("three").Texture, Uint8ClampedArray | undefined>} */
const readTextures = new WeakMap();

/** @param {import("three").Texture} texture */
function texelsOf(texture) {
    if (!readTextures.has(texture)) {
        const image = /** @type {ImageBitmap | null} */ (texture.image);
        const canvas = image?.width ? new OffscreenCanvas(textureSize, textureSize).getContext("2d") : null;
        if (image) {
            canvas?.drawImage(image, 0, 0, textureSize, textureSize);
        }
        readTextures.set(texture, canvas?.getImageData(0, 0, textureSize, textureSize).data);
    }
    return readTextures.get(texture);
}

/**
 * Returns `width` numbers for each vertex, which are zeros if the mesh lacks the attribute.
 * @param {import("three").BufferGeometry} geometry
 * @param {string} name
 * @param {number} width
 */
function numbersOf(geometry, name, width) {
    const { [name]: attribute, position } = geometry.attributes;
    const numbers = new Float32Array(width * (position?.count ?? 0));
    return attribute ? numbers.map((_, i) => attribute.getComponent(Math.floor(i / width), i % width)) : numbers;
}

/**
 * The material's colour, times the first corner's, times the texture's at the middle of the triangle.
 * @param {import("three").Mesh} mesh
 * @param {Uint32Array} indices
 */
function coloursOf({ geometry, material }, indices) {
    const uvs = numbersOf(geometry, "uv", 2);
    const tints = geometry.attributes.color ? numbersOf(geometry, "color", 3) : undefined;
    const colours = new Uint8Array(indices.length);
    const [colour, factor, place] = [new Color(), new Color(), new Vector2()];
    for (let i = 0; i < indices.length; i += 3) {
        const group = geometry.groups.find(({ start, count }) => i >= start && i < start + count);
        /** @type {Material | undefined} */
        const used = Array.isArray(material) ? material[group?.materialIndex ?? 0] : material;
        colour.set(used?.color ?? 0xcccccc);
        if (tints) {
            colour.multiply(factor.fromArray(tints, 3 * indices[i]));
        }
        const texels = used?.map && texelsOf(used.map);
        if (texels) {
            /** @param {number} axis */
            const middle = (axis) => [0, 1, 2].reduce((sum, k) => sum + uvs[2 * indices[i + k] + axis], 0) / 3;
            used.map?.transformUv(place.set(middle(0), middle(1)));
            const [x, y] = place.toArray().map((at) => Math.min(Math.floor(at * textureSize), textureSize - 1));
            const [red, green, blue] = texels.subarray(4 * (y * textureSize + x));
            colour.multiply(factor.setRGB(red / 255, green / 255, blue / 255, SRGBColorSpace));
        }
        const hex = colour.getHex();
        colours.set([hex >> 16, hex >> 8, hex], i);
    }
    return colours;
}

/**
 * Puts each vertex's heaviest bone first, and makes its weights add up to 1.
 * @param {Uint32Array} bones
 * @param {Float32Array} weights
 */
function orderWeights(bones, weights) {
    for (let i = 0; i < weights.length; i += 4) {
        const pairs = [0, 1, 2, 3].map((k) => [bones[i + k], weights[i + k]]).sort((a, b) => b[1] - a[1]);
        const total = pairs.reduce((sum, [, weight]) => sum + weight, 0);
        pairs.forEach(([bone, weight], k) => {
            bones[i + k] = weight > 0 ? bone : 0;
            weights[i + k] = total > 0 ? weight / total : Number(k === 0);
        });
    }
}

/**
 * @param {import("three").Mesh} mesh
 * @param {Node} carrier The joint that moves a mesh which has no skin.
 * @param {Map<Node, number>} joints
 * @returns {import("./types.js").Mesh}
 */
export function flattenMesh(mesh, carrier, joints) {
    const { geometry } = mesh;
    const positions = numbersOf(geometry, "position", 3);
    const corners = geometry.index?.count ?? positions.length / 3;
    const indices = new Uint32Array(corners - (corners % 3)).map((_, i) => geometry.index?.getX(i) ?? i);
    const boneIndices = new Uint32Array(numbersOf(geometry, "skinIndex", 4));
    const weights = numbersOf(geometry, "skinWeight", 4);
    let moved = [{ node: carrier, matrix: carrier.matrixWorld.clone().invert().multiply(mesh.matrixWorld) }];
    if (mesh instanceof SkinnedMesh && mesh.skeleton) {
        const { bones, boneInverses } = mesh.skeleton;
        moved = bones.map((node, i) => ({ node, matrix: boneInverses[i].clone().multiply(mesh.bindMatrix) }));
        orderWeights(boneIndices, weights);
    } else {
        boneIndices.fill(0);
        weights.forEach((_, i) => (weights[i] = Number(i % 4 === 0)));
        const mirrored = mesh.matrixWorld.determinant() < 0;
        for (let i = 0; mirrored && i < indices.length; i += 3) {
            indices.subarray(i, i + 3).reverse();
        }
    }
    const bones = moved.map(({ node, matrix }) => ({ joint: joints.get(node) ?? 0, inverseBind: matrix.toArray() }));
    const normals = numbersOf(geometry, "normal", 3);
    return { bones, positions, normals, boneIndices, weights, indices, colours: coloursOf(mesh, indices) };
}
