import eslint from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const asMarkup = /^(inner|outer|insertAdjacent)HTML$/;

export default [
  { ignores: ["dist"] },
  eslint.configs.recommended,
  ...typescript.configs.strict,
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["src/**"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "no-restricted-syntax": [
        "error",
        { selector: `Identifier[name=${asMarkup}]`, message: "A program's text must stay text." },
      ],
    },
  },
];
