import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".*/", "build/", "site/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["**/browser/offline.js"], languageOptions: { globals: globals.serviceworker } },
];
