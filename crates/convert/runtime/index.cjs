// What a program that was converted from Clixtalk needs, in order to behave as it does there.

const { call, engine } = require("./link.cjs");

module.exports = {
  call,
  engine,
  ...require("./values.cjs"),
  ...require("./numbers.cjs"),
  ...require("./functions.cjs"),
  ...require("./texts.cjs"),
  ...require("./collections.cjs"),
  ...require("./chance.cjs"),
  ...require("./running.cjs"),
  ...require("./records.cjs"),
  ...require("./playing.cjs"),
};
