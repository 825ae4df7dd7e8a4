import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import typescript from "typescript-eslint";

const generated = { ignores: ["src/api/types.ts"] };

export default typescript.config(generated, js.configs.recommended, typescript.configs.strict, {
  files: ["src/**/*.{ts,tsx}"],
  extends: [typescript.configs.recommendedTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  plugins: { hooks },
  rules: {
    "hooks/rules-of-hooks": "error",
    "hooks/exhaustive-deps": "error",
    // Strangers' text must stay text.
    "no-restricted-syntax": [
      "error",
      "JSXIdentifier[name='dangerouslySetInnerHTML']",
      "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]",
    ],
  },
});
