import js from "@eslint/js";
import globals from "globals";

import tsconfig from "./tsconfig.json" with { type: "json" };

export default [
  { ignores: [".*/", ...tsconfig.exclude] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
];
