import { codeOf } from "../errors";
import { isInTransaction, serverState } from "../postgres/database";

interface Batch<Input, Output> {
  inputs: Input[];
  size: number;
  outputs: Promise<Output[]>;
}

interface Options<Input> {
  /** A batch takes no input that would make it larger than this. A larger input runs alone. */
  maxSize: number;
  sizeOf(input: Input): number;
}

/** The class of SQLSTATE for a value that Postgres cannot read or compute with. */
const BAD_DATA = "22";

/**
 * Combines the reads that are asked for in one turn of the event loop into one call of `run`, which returns an
 * output for each input. So the busier the process is, the less each read costs.
 *
 * Unlike with `batched`, a run never waits for an earlier one, so reads that wait for the disk still overlap.
 */
export function readTogether<Input, Output>(
  name: string,
  { maxSize, sizeOf }: Options<Input>,
  run: (inputs: Input[]) => Promise<Output[]>,
): (input: Input) => Promise<Output> {
  const state = serverState(`read-together.${name}`, () => ({
    open: undefined as Batch<Input, Output> | undefined,
  }));

  function openBatch(): Batch<Input, Output> {
    const own = state();
    const inputs: Input[] = [];
    const outputs = new Promise(setImmediate).then(() => {
      if (own.open?.inputs === inputs) own.open = undefined;
      return run(inputs);
    });
    return (own.open = { inputs, size: 0, outputs });
  }

  const runAlone = async (input: Input): Promise<Output> => (await run([input]))[0] as Output;

  return async (input) => {
    // A read inside a transaction must see that transaction's writes.
    if (isInTransaction()) return runAlone(input);
    const [{ open }, size] = [state(), sizeOf(input)];
    const batch = open && open.size + size <= maxSize ? open : openBatch();
    batch.size += size;
    const at = batch.inputs.push(input) - 1;
    try {
      return (await batch.outputs)[at] as Output;
    } catch (error) {
      // One reader's bad input must not fail the others.
      if (batch.inputs.length > 1 && codeOf(error)?.startsWith(BAD_DATA)) return runAlone(input);
      throw error;
    }
  };
}
