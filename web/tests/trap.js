// For `node --import`: makes a module trap while its memory holds the word below, as an overflow of its stack would.
const WORD = Buffer.from('trap_the_module');
// A module whose start function is `unreachable`.
const TRAPPING = new WebAssembly.Module(Buffer.from('0061736d01000000010401600000030201000801000a05010300000b', 'hex'));

const { Instance } = WebAssembly;
/** @param {WebAssembly.Module} module @param {any} imports */
function Trapping(module, imports) {
  /** @type {Record<string, any>} */
  const exports = { ...new Instance(module, imports).exports };
  const ask = exports.glvet_tools_ask;
  exports.glvet_tools_ask = (/** @type {number[]} */ ...values) => {
    const reply = ask(...values);
    return Buffer.from(imports.env.memory.buffer).includes(WORD) ? new Instance(TRAPPING) : reply;
  };
  return { exports };
}
Object.assign(WebAssembly, { Instance: Trapping });
