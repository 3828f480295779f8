import js from "@eslint/js";
import globals from "globals";

export default [
    js.configs.recommended,
    {
        languageOptions: { globals: { ...globals.browser, ...globals.node, whipcord: "readonly" } },
        rules: { curly: "error", eqeqeq: "error", "max-len": ["error", 120], "prefer-const": "error" },
    },
];
