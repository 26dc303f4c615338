import type { Model } from '../../tokens/models';

export const DEFAULT_MODEL: Model = { name: 'gpt-6.3-astra', tokenizer: 'o200k', window: 272_000 };
