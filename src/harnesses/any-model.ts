import { type Model, resolveModel } from '../tokens/models';

/** For an agent that is tied to no maker: the model that its settings name, else an exact tokenizer and a common window. */
export function modelOrAny(name?: string): Model {
  return (
    (name === undefined ? undefined : resolveModel(name)) ?? {
      name: name ?? 'any model',
      tokenizer: 'o200k',
      window: 200_000,
    }
  );
}

/** Such an agent has a prompt of its own for the models of some makers. */
export function makerOf({ name, tokenizer }: Model): 'claude' | 'gpt' | 'other' {
  if (tokenizer.startsWith('claude')) return 'claude';
  return /gpt/i.test(name) ? 'gpt' : 'other';
}
