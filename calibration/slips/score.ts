import { Command } from 'commander';
import { wholeNumber } from '../../src/cli/parser';
import { AGENTS } from '../../src/probes/agents';
import { isSound, judgeAll } from './judge';
import { recordedSlips } from './store';

const parser = new Command('tsx calibration/slips/score.ts')
  .description("Holds ctxtare's predictions and findings against the recorded slips, and lists where they differ")
  .argument('[setups...]', 'prefixes such as claude or codex/config')
  .option('--seed <number>', 'the slips that this seed drew, instead of those of the sweep', wholeNumber(0))
  .option('--unseen', 'also list the findings about slips whose effect no marker shows')
  .parse();
const { seed, unseen } = parser.opts<{ seed?: number; unseen?: boolean }>();

const judged = AGENTS.flatMap(({ id }) => {
  const all = recordedSlips(id);
  const chosen = all
    .filter((slip) => slip.seed === seed)
    .filter(({ setup }) => parser.args.length === 0 || parser.args.some((prefix) => setup.startsWith(prefix)));
  return judgeAll(all, chosen);
});

const shortly = (markers: string[] | null) => markers?.map((marker) => Number(marker.slice(2))).join() ?? 'no start';
for (const slip of judged) {
  const { setup, kind, at, loaded, predicted, isPredicted, isLoss, isNamed, findings } = slip;
  const verdicts = [
    !isPredicted && `sent ${shortly(loaded)}; predicted ${shortly(predicted)}`,
    isLoss && !isNamed && 'loss not named',
    (unseen || isSound(slip)) && !isLoss && isNamed && findings[0]?.message,
  ].filter(Boolean);
  if (verdicts.length > 0) console.log(`${setup} ${kind} ${at}: ${verdicts.join('; ')}`);
}
const losses = judged.filter(({ isLoss }) => isLoss);
console.log(`${judged.filter(({ isPredicted }) => isPredicted).length} of ${judged.length} requests predicted`);
console.log(`${losses.filter(({ isNamed }) => isNamed).length} of ${losses.length} losses named at warn or above`);
