import type { Range } from '../../src/text/ranges';

export type IdentifierKind = 'service URL' | 'host' | 'port' | 'project id' | 'absolute path';

export interface Identifier extends Range {
  kind: IdentifierKind;
  /** The value without what could be a credential: a URL's user, path and query. */
  value: string;
}

const URL = /\b([a-z][a-z\d+]{1,15}):\/\/(?:[^\s/@`]{1,300}@)?([^\s/?#`'"()|,;*\\]{1,300})[^\s`'"()<>|*]{0,2000}/g;
const SERVICE_SCHEME = /^(?:postgres(?:ql)?|mysql|mariadb|mongodb|rediss?|amqps?|nats|kafka|grpcs?|mqtts?|s3|gs)\b/;
const WEB_SCHEME = /^(?:https?|wss?|tcp|ssh|s?ftp)$/;
const HOST = /(?<![\w./@:$-])(?:localhost|[a-z\d][a-z\d-]{0,62}(?:\.[a-z\d-]{1,63}){1,8})(?::\d{2,5})?(?![\w-]|\.\w)/g;
const PORT = /(?:\bports?|_port)\b[*`"']{0,3}(?: is| ?[:=])?[ *`"']{0,5}(\d{2,5})(?![\w%]|[.,-]\d)/dgi;
const PROJECT_ID =
  /(?:(?:project|account|tenant|subscription)[ _-]?(?:id|ref)|(?:gcp|gcloud|google[ _]cloud|firebase)[ _]project|aws account)\b[*`"']{0,3}(?: is| ?[:=])?[ *`"']{1,5}([a-z\d][\w-]{5,62})(?![\w(-]|\.\w)|(?:project_id|_project)=([a-z\d][\w-]{5,62})/dgi;
const PROJECT_FLAG =
  /\b(?:gcloud|firebase|bq) [^\n`]{0,200}?(?:--project[= ]|set project )["']?([a-z][a-z\d-]{5,29})/dg;
const ARN = /\barn:aws[a-z-]{0,10}:[a-z\d-]{1,40}:[a-z\d-]{0,30}:(\d{12}):/dg;
const PATH =
  /(?<![^\s`'"(=*|])(?:\/(?:Users|opt|srv|mnt|Volumes|var\/www|(?:home|data)(?=\/[\w.-]{1,80}\/\w))\/|[A-Z]:[\\/](?=\w))[^\s`'"()|,;:]{1,300}/g;

const PLACEHOLDER =
  /[<>{}$%*…]|\.\.\.|(?:^|[._/\\-])(?:example|sample|your\w*|my|my(?:app|project|bucket|host|company|domain)|foo|bar|x{3,}|placeholder|changeme)(?:$|[._:/\\-])/i;
const RESERVED_HOST = /\.(?:test|invalid)$|^(?:192\.0\.2|198\.51\.100|203\.0\.113)\.|^(?:host|hostname|server|bucket)$/;
const LOOPBACK = /^(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|host\.docker\.internal)$/;
const ADDRESS = /^(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)(?:\.(?!$)|$)){4}$/;
const PRIVATE_ADDRESS = /^(?:10|192\.168|172\.(?:1[6-9]|2\d|3[01]))\./;
const PRIVATE_DOMAIN = /\.(?:local|lan|svc)$|(?:^|\.)(?:internal|corp|intranet)(?:\.|$)/;
const HOSTED =
  /\.(?:cluster\.local|amazonaws\.com|cloudfront\.net|run\.app|cloudfunctions\.net|appspot\.com|firebaseio\.com|azurewebsites\.net|windows\.net|supabase\.co|mongodb\.net|herokuapp\.com|onrender\.com|railway\.app|fly\.dev|workers\.dev)$/;
const SERVICE_NAME =
  /^(?:[a-z\d]+-)*(?:api|db|staging|stage|stg|prod|production|uat|qa|admin|grafana|jenkins|vault)[\d.-]/;
const DOCUMENTATION =
  /^(?:docs?|developers?|learn|help|wiki)\.|\/(?:docs?|documentation|reference|guides?|wiki)\b|\.html\b/;
/** The same for everyone, so no project's own fact. */
const PUBLIC_API =
  /^(?:1\.1\.1\.1|1\.0\.0\.1|8\.8\.8\.8)$|(?:^|\.)(?:github|gitlab|openai|anthropic|stripe|slack|telegram|twilio|cloudflare|googleapis|npmjs|nuget|rubyonrails|flutter|dart|jquery|deepseek|groq|mistral|notion|linear)\.[a-z]+$/;
const SYSTEM_PATH =
  /^\/opt\/(?:homebrew|local|cuda|rocm|conda|hostedtoolcache)|^\/mnt\/(?:[a-z]\/?$|data\b|user-data)|^\/var\/www\/html\/?$|^.:[\\/]+(?:Windows|Program|Temp|path\b)|(?:home|Users)[\\/]+(?:user(?:name)?|name|me|you|runner|linuxbrew|node|vscode|Shared|Public)(?:$|[\\/])/i;
const ILLUSTRATION = /\b(?:e\.g\.|such as|for (?:example|instance))[,:]? [`"']?(?:port )?$/i;
const LONGEST_LEAD = 24;
const HTTP_PORT = 80;
const HTTPS_PORT = 443;

function isStandIn(host: string): boolean {
  return PLACEHOLDER.test(host) || RESERVED_HOST.test(host);
}

/** Without the full stop of the sentence around it. */
function rangeOf(start: number, matched: string): Range {
  let length = matched.length;
  while (length > 0 && '.,;:!?]'.includes(matched.charAt(length - 1))) length--;
  return { start, end: start + length };
}

function isService(scheme: string, authority: string, url: string): boolean {
  const host = authority.replace(/:\d+$/, '');
  const hasPort = host !== authority;
  if (isStandIn(host) || !/^(?:[\w.-]+|\[::1\])$/.test(host)) return false;
  if (SERVICE_SCHEME.test(scheme)) return true;
  if (!WEB_SCHEME.test(scheme)) return false;
  if (hasPort || LOOPBACK.test(host)) return hasPort;
  if (DOCUMENTATION.test(url.slice(scheme.length + 3)) || PUBLIC_API.test(host)) return false;
  const isNamedAsService = SERVICE_NAME.test(host) && host.split('.').length > 2;
  return isNamedAsService || ADDRESS.test(host) || PRIVATE_DOMAIN.test(host) || HOSTED.test(host);
}

function* urls(text: string): Generator<Identifier> {
  for (const { 0: url, 1: scheme = '', 2: written = '', index } of text.includes('://') ? text.matchAll(URL) : []) {
    const authority = written.toLowerCase().replace(/[.:!\]>]{1,4}$/, '');
    if (!isService(scheme, authority, url)) continue;
    yield { ...rangeOf(index, url), kind: 'service URL', value: `${scheme}://${authority}` };
  }
}

/** Without a scheme, a dotted name is more often a file, a package or a version, so it takes more to count. */
function isBareHost(host: string, hasPort: boolean, next: string): boolean {
  if (LOOPBACK.test(host)) return hasPort;
  if (ADDRESS.test(host)) return hasPort || (PRIVATE_ADDRESS.test(host) && next !== '/' && !host.endsWith('.0'));
  if (HOSTED.test(host)) return host.split('.').length > 3 || /[\d-]/.test(host);
  if (hasPort) return /\.(?:com|net|org|io|dev|cloud|internal|corp|lan|svc)$/.test(host);
  return /\.(?:internal|corp|lan)(?:\.[a-z-]+\.(?:com|net|org|io))?$/.test(host) && SERVICE_NAME.test(host);
}

function* hosts(text: string): Generator<Identifier> {
  for (const { 0: value, index: start } of text.matchAll(HOST)) {
    const [host = '', port] = value.split(':');
    const end = start + value.length;
    if (isBareHost(host, port !== undefined, text.charAt(end)) && !isStandIn(host)) {
      yield { start, end, kind: 'host', value };
    }
  }
}

function* captured(text: string, pattern: RegExp, kind: IdentifierKind): Generator<Identifier> {
  for (const { indices } of text.matchAll(pattern)) {
    const [start, end] = indices?.[1] ?? indices?.[2] ?? [0, 0];
    yield { start, end, kind, value: text.slice(start, end) };
  }
}

function isPort({ value }: Identifier): boolean {
  const port = Number(value);
  return port > HTTP_PORT && port !== HTTPS_PORT && port <= 65_535;
}

/** A real id has a digit or a hyphen; a plain word after "project id" is the rest of the sentence. */
function isProjectId({ value }: Identifier): boolean {
  return /[\d-]/.test(value) && !PLACEHOLDER.test(value) && !/^(?:project-|1234567|0{6})|-id$/i.test(value);
}

function* paths(text: string): Generator<Identifier> {
  for (const { 0: path, index } of text.matchAll(PATH)) {
    const range = rangeOf(index, path.replace(/\*{1,3}$/, ''));
    const value = text.slice(range.start, range.end);
    if (!PLACEHOLDER.test(value) && !path.endsWith('...') && !SYSTEM_PATH.test(value))
      yield { ...range, kind: 'absolute path', value };
  }
}

/** The values in a text that name one deployment or one machine. They may overlap. */
export function identifiersIn(text: string): Identifier[] {
  return [
    ...urls(text),
    ...hosts(text),
    ...[...captured(text, PORT, 'port')].filter(isPort),
    ...[PROJECT_ID, PROJECT_FLAG, ARN].flatMap((form) => [...captured(text, form, 'project id')]).filter(isProjectId),
    ...paths(text),
  ].filter(({ start }) => !ILLUSTRATION.test(text.slice(Math.max(0, start - LONGEST_LEAD), start)));
}
