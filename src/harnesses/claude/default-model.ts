import type { Model } from '../../tokens/models';

export const DEFAULT_MODEL: Model = { name: 'claude-opus-5-6', tokenizer: 'claude', window: 1_000_000 };
