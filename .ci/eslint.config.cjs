// ESLint's recommended rules, for scripts that Node runs.
const { configs } = require("../.tools/node_modules/@eslint/js");

const globals = { console: "readonly", performance: "readonly", process: "readonly" };

module.exports = [configs.recommended, { languageOptions: { globals } }];
