// What a program that was converted from Clixtalk needs, in order to behave as it does there.

module.exports = {
  ...require("./values.cjs"),
  ...require("./numbers.cjs"),
  ...require("./functions.cjs"),
  ...require("./texts.cjs"),
  ...require("./collections.cjs"),
  ...require("./chance.cjs"),
  ...require("./running.cjs"),
};
