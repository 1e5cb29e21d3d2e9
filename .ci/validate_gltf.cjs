// Runs Khronos's validator on each glTF file that is named, and fails on any error or warning.

const fs = require("node:fs");
const validator = require("gltf-validator");

/** @param {string[]} files */
async function main(files) {
  for (const file of files) {
    const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 0 });
    console.log(`${file}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    const serious = issues.messages.filter((message) => message.severity <= 1);
    for (const { code, message, pointer } of serious.slice(0, 20)) {
      console.log(`  ${code} at ${pointer}: ${message}`);
    }
    if (serious.length > 0) {
      process.exitCode = 1;
    }
  }
}

main(process.argv.slice(2));
