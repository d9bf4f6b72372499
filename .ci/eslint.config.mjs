// `nox -s scripts` lints the site's scripts and the compiler's runtime with ESLint's recommended rules.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "build/", "site/js/vendor/"] },
  js.configs.recommended,
  {
    files: ["site/**/*.js"],
    languageOptions: { sourceType: "script", globals: { ...globals.browser, bmref: "readonly" } },
  },
  { files: ["site/sw.js"], languageOptions: { globals: globals.serviceworker } },
];
