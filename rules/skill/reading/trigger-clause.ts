// `\b` knows only ASCII, so other words are bounded by spaces: `spaced` puts one around each.
const spaced = (text: string) =>
  ` ${text
    .toLowerCase()
    .split(/[\s.,;:!?()[\]"“”«»„¿¡—–/*`]+/)
    .join(' ')} `;

const ENGLISH_CLAUSE =
  /\b(?:when(?:ever)?|if|trigger(?:s|ed)?|activat(?:es?|ed|ion)|proactively|before|after|while|during|any ?time|(?:every|each) time|keywords|use[- ]cases?|should be used|must be used|(?:use|used|useful|invoked?|apply|applies|applicable|load|ideal|best|suited|suitable|helpful|intended|required|reach) (?:(?:this|it|the|skill|only|also|first|always) ){0,3}(?:for|to|on|in|at|as|with|where|once|upon|instead|any)|use (?:this|it)|(?:guide|guidance|instructions|steps) (?:for|on) \w+ing|for (?:\w+ ){0,3}(?:requests|questions|tasks)|(?:route|answer|triage)s? (?:[\w-]+ ){0,8}(?:requests|questions)|users? (?:asks?|says?|wants?|needs?|mentions?|requests?))\b/;

/** These settle most descriptions before the long pattern has to be compiled. */
const COMMONEST_CLAUSES = [
  ' when ',
  ' whenever ',
  ' if ',
  ' before ',
  ' after ',
  ' use for ',
  ' use to ',
  ' use this ',
];

const CLAUSES: readonly RegExp[] = [
  ENGLISH_CLAUSE,
  // Chinese, simplified and traditional
  /(?<![实實同即及超小临臨运運行计計])[时時](?![间間区區序钟鐘代长長])|当|當|[适適]用|[适適]合|用[于於来來]|[触觸][发發]|[场場]景|如果|[情][况況]下|之[前后後]|[前后後]使用|使用[此本该該]|激活|[启啟]用/,
  // Japanese
  /とき|場合|際|たら|なら|に(?:は)?(?:使|利用|用い|呼|起動|発動|実行|適用|参照)|で(?:使|利用|起動|発動)|トリガー|使用(?:する|し|。)|タイミング|[前後]に/,
  // Korean
  /때|경우|시(?:에| )|[면] |트리거|사용(?:하세요|합니다|한다|하십시오|됩니다| $)|[전후]에|활성화/,
  // Russian
  / (?:когда|если|при|перед|после|используй\S*|использовать|используется|применяй\S*|применять|применяется|вызывай\S*|триггер\S*|активируй\S*|активируется|срабатывает|в случае|по запросу) /,
  // German
  / (?:wenn|falls|sobald|wann|beim?|bevor|nachdem|vor (?:de[mr]|jede[mr]|eine[mr])|verwenden?|nutzen?|benutzen?|einsetzen|anwenden|auslöser|aktivieren) /,
  // French
  / (?:quand|lorsqu\S+|lors|si|dès|avant|après|utilise[rz]?(?:-l[ea])?|déclench\S+|en cas|chaque fois) /,
  // Spanish
  / (?:cuando|cuándo|siempre que|cada vez|antes de|después de|al \S+[aei]r|[uú]s[ae](?:r|l[oa]|se)?|util[ií][zc][ae](?:r|l[oa]|se)?|activa(?:r|dores)?) /,
  // Portuguese
  / (?:quando|sempre que|caso|se (?:o|a|você)|ao \S+[aei]r|depois de|após|use-[oa]|acion\S+|gatilhos?|ative) /,
];

/** "Use" opens a trigger in Spanish and Portuguese, but in English it mostly opens an order: "Use tabs". */
const LOOSE_CLAUSES_FROM = 5;

/** Common words that tell a language from its neighbours. */
const KNOWN_WORDS = {
  english:
    / (?:the|and|with|from|for|of|to|into|that|this|your|an|by|or|using|it|[a-z]{3,}ing|text|code|(?:help|generate|create|build|run|make|write|review|check|format|convert|extract|process|handle|manage|provide|analy[sz]e|deploy|publish|summari[sz]e|doe|fixe|add|find|update|tool|file|helper|utilitie|pattern)s?) /g,
  other:
    / (?:und|für|mit|der|das|die|eine[nmrs]?|aus|von|zum|zur|erstellt|les|des|et|pour|avec|une|du|aux|dans|los|las|y|para|el|desde|uma|um|os|com|em|dos|ao|não|\S+(?:ção|ções|ción|ciones)) /g,
  unknown:
    / (?:il|gli|della|delle|degli|dei|di|per|che|nel|het|een|voor|van|naar|och|för|att|og|til|av|yang|dan|untuk|dengan|ve|için|bir|ile|dla|się|oraz|pro|și|pentru|és|ja|amb|els|và|của|cho|ang|mga|kwa|za) /g,
};

/** Whether the text is surely in one of the languages whose clauses are listed above. */
function languageOf(words: string): 'english' | 'other' | undefined {
  if (/[ぁ-ヿ一-鿿가-힣]/.test(words)) return 'other';
  if (/[а-я]/.test(words)) {
    const isRussian = /[ыэё]|ть |ие |ии |ия |[её]т | (?:для|из|и) /.test(words);
    return isRussian && !/[іїєґўђјљњћџѓќѕәғқңөұүһ]| (?:за|се|от|към|със) (?!.*[ыэь])/.test(words) ? 'other' : undefined;
  }
  if (/[åæøðþ\u0100-\u0151\u0154-\u1fff]/.test(words)) return undefined;
  const doubled = words.replaceAll(' ', '  ');
  const [english = 0, other = 0, unknown = 0] = Object.values(KNOWN_WORDS).map(
    (pattern) => doubled.match(pattern)?.length ?? 0,
  );
  if (Math.max(english, other) <= unknown) return undefined;
  return english > other ? 'english' : 'other';
}

/** True only when the language is known and no clause says when to use the skill. */
export function lacksTriggerClause(description: string): boolean {
  const words = spaced(description.slice(0, 4096));
  if (COMMONEST_CLAUSES.some((clause) => words.includes(clause)) || ENGLISH_CLAUSE.test(words)) return false;
  const language = languageOf(words);
  if (!language) return false;
  return !CLAUSES.slice(1, language === 'english' ? LOOSE_CLAUSES_FROM : undefined).some((clause) =>
    clause.test(words),
  );
}
