import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "data/", ".cache/", "tests/lexicon/inputs/"] },
  js.configs.recommended,
  { files: ["site/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
