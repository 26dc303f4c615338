import type { Model } from '../../tokens/models';

export const DEFAULT_MODEL: Model = { name: 'gemini-3.1-pro-preview', tokenizer: 'gemini', window: 1_048_576 };
