import { isRecord, stringAt } from '../../../text/collections';
import type { JsonObject } from '../../../text/json';

export interface RequestTool {
  /** Empty for a tool of the provider's own that has none. */
  name: string;
  description: string;
  /** The whole definition as it was sent, schema included. */
  definition: unknown;
}

/** A request in the same shape for every provider. Each text is one block as the agent sent it. */
export interface RequestParts {
  system: string[];
  messages: { role: string; text: string }[];
  tools: RequestTool[];
}

export interface Reply {
  contentType: string;
  body: string;
}

/** As much of a provider's wire format as it takes to answer an agent with plain text. */
export interface ModelApi {
  /** Whether this is the conversation itself, and no side request for a title or a choice of model. */
  isMain(path: string, body: JsonObject): boolean;
  partsOf(body: JsonObject): RequestParts;
  /** Undefined for a path that this API does not have. */
  reply(path: string, body: JsonObject, text: string): Reply | undefined;
}

export function jsonReply(value: unknown): Reply {
  return { contentType: 'application/json', body: JSON.stringify(value) };
}

/** Server-sent events, each named by its `type` if it has one. */
export function eventReply(events: (JsonObject | string)[]): Reply {
  const lines = events.map((event) => {
    if (typeof event === 'string') return `data: ${event}\n\n`;
    return `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
  });
  return { contentType: 'text/event-stream', body: lines.join('') };
}

/** The texts of a content field, which is a string or a list of blocks. */
export function textsOf(content: unknown): string[] {
  return [content].flat().flatMap((block) => (typeof block === 'string' ? block : (stringAt(block, 'text') ?? [])));
}

export function messagesOf(items: unknown[], contentKey = 'content'): RequestParts['messages'] {
  return items.filter(isRecord).flatMap((item) => {
    const role = stringAt(item, 'role') ?? 'user';
    return textsOf(item[contentKey]).map((text) => ({ role, text }));
  });
}

export function toolOf(definition: unknown): RequestTool {
  return {
    name: stringAt(definition, 'name') ?? '',
    description: stringAt(definition, 'description') ?? '',
    definition,
  };
}
