"""The words that give a plan its structure, as alternatives for case-insensitive patterns."""

TASK = (
    "task|sub-?task|tarea|tarefa|tâche|tache|aufgabe|attività|compito|taak|zadanie|úkol|uppgift|görev|tugas|nhiệm vụ"
    "|задача|задание|завдання|任务|任務|タスク|작업|태스크"
)
STEP = (
    "step|paso|passo|étape|etape|etapa|schritt|stap|krok|steg|adım|langkah|bước|шаг|крок|步骤|步驟|ステップ|手順|단계"
)
PHASE = "(?:sub-?)?phase|milestone|stage|fase|faza|hito|meilenstein|фаза|этап|етап|阶段|階段|フェーズ"

CHECKPOINT = (
    "check-?point|punto de (?:control|verificación)|ponto de (?:controle|verificação)|point de contrôle"
    "|punto di controllo|kontrollpunkt|prüfpunkt|контрольная точка|чекпоинт|检查点|檢查點|チェックポイント|체크포인트"
)
FINAL = "finale?|last|finaler|letzter|финальная|финальный|最终|最終|최종"

DONE = (
    "done|completed?|finished|shipped|implemented|merged|delivered|released"
    "|hecho|completad[oa]s?|complet[oa]|concluíd[oa]s?|feito"
    "|terminée?s?|erledigt|fertig|готово|выполнено|сделано|已?完成|完了|완료"
)
DROPPED = "cancell?ed|deferred"
UNFINISHED = (
    "to[ -]?do|open|pending|not started|in[ _-]?progress|(?:in[ _-])?review|incomplete|blocked|skipped|planned|wip"
    "|partial|pendientes?|pendentes?|offen|en cours|进行中|未开始|未着手|待办|진행 중|예정"
)
TICKS = "✅✔✓☑"
DRAWN_BOXES = "🔲⬜☐◻□"
PENDING = f"{DRAWN_BOXES}⏳🔄🚧🔜"
STATUS = "status|estado|statut|статус|状态|狀態|ステータス|상태"

LEGEND = (
    r"(?:task |status |symbol |priority )*(?:legend|key)|format(?=\W*\[)|task format|notation|leyenda|legenda|légende"
    "|legende|легенда|(?:условные )?обозначения|图例|圖例|凡例|범례"
)
CRITERIA = (
    r"(?:(?:overall|final|global|general|key|project|feature|task|phase|technical|functional|mvp|us\d+) )?"
    r"(?:success|acceptance|completion|exit|done|verification|validation) criteri(?:a|on)"
    r"(?: (?:checklist|met|(?:for|by|per) .*))?|success metrics|dod|done when|acceptance"
    r"|(?:\w+ )?definition of \W?(?:done|ready|success)(?:\W.*)?|(?:\w+ ){1,2}(?:success|acceptance|exit) criteria"
    r"|(?:crit[eéè]r(?:io|e)s?|defini(?:ción|ção)) de (?:done|pronto|hecho|terminado|fin|conclusão|finalización)"
    "|(?:成功|验收|驗收)(?:指标|指標)|(?:mvp ?)?完了の定義|성공 지표|метрики успеха"
    "|(?:validation|acceptance) checklist|m[eé]tricas de (?:éxito|sucesso)|validation and acceptance"
    "|crit[eé]rios de (?:éxito|aceptación|sucesso|aceitação|aceite)|critères (?:de succès|de réussite|d['’]acceptation)"
    "|criteri di (?:successo|accettazione)|(?:erfolgs|akzeptanz|abnahme)kriterien"
    "|критерии (?:успеха|при[её]мки|готовности)|(?:成功|验收|驗收|完成)(?:标准|標準|条件|條件)"
    "|(?:成功|受け?入れ?|完了)(?:基準|条件)|(?:성공|완료|수용|인수) ?(?:기준|조건)"
)
# Chapters that describe the work, and ask for none.
BACKGROUND = (
    "(?:(?:project|feature|executive) )?(?:overview|summary)|introduction|background|context|motivation|rationale"
    "|problem(?: statement)?|current state|(?:non-?)?goals?|objectives?|(?:out of )?scope|assumptions|constraints"
    "|risks|mitigations?|open questions|alternatives(?: considered)?|references|glossary|appendix|notes|conclusion"
    "|(?:table of )?contents|resumen|introducción|contexto|objetivos?|visão geral|aperçu|contexte|objectifs?"
    "|überblick|übersicht|einleitung|hintergrund|ziele?|обзор|введение|цел[иь]|概述|概要|背景|目标|目的|개요|배경"
)

# What a section or a list is about, by its name. `phases/topics.py` tries these in order.
CALENDAR = "week|day|month|semana|día|dia|semaine|jour|woche|неделя|день"
PERIOD = f"{CALENDAR}|sprint|iteration|epic|wave|part|release|version|tier|priority|спринт"
PIECE = "feature|component|batch|chunk|fix|bug|issue|story|module|track|workstream|change|item|pr"  # as `Fix 2:`
ABOUT_A_PERIOD = (  # as `Phase 2 risks`
    "architecture|boundar(?:y|ies)|considerations|constraints|criteria|decisions|definition|gates?|invariants|risks"
    "|status|questions|principles|rules"
)
COUNTED_NON_WORK = (  # as `Option B:`
    "options?|alternative|approach|solution|example|appendix|scenario|case|test|tc|risk|r|decision|adr|d|question|q"
    "|requirement|req|n?fr|ac|rule|principle|pattern|flow|figure|table|session|attempt|opci[oó]n|opção|вариант|方案"
)
NOTES = (
    r"(?:quick[ -]?start|completion notes)(?: .*)?"
    r"|(?:completion|review|release|session|retrospective) (?:notes?|summary|report|log)(?: list)?"
    "|(?:qa|review) (?:results|findings|comments|feedback)|(?:senior developer|self)[ -]review(?: .*)?|change ?log"
    "|(?:progress|work|session) log|(?:version|revision) history|retrospective|lessons learned|dev agent record"
    "|inicio rápido|início rápido|schnellstart|быстрый старт|快速(?:开始|上手)|更新日志|変更履歴"
)
REMAINING = (
    r"(?:remaining|pending|outstanding|open|planned|upcoming|missing|unfinished)"
    r"(?:(?: \w+)? (?:work|tasks?|items?|steps|features?|issues|fixes|improvements|changes))?"
    r"|(?:still |left )?to[ -]?do(?:'?s| list| items)?"
    r"|what(?:'s| is) (?:left|missing)|what remains|backlog|in progress|doing|not (?:yet )?(?:started|implemented|done)"
    r"|(?:tareas |tarefas )?pend(?:i?entes?|ências)(?: de \w+)?|por hacer|a fazer|à faire|offen(?:e \w+)?"
    "|осталось|в работе|в планах"
    "|(?:待[办辦]|[待未](?:完成|实现|實現|开发)|[进進]行中)(?:事[项項]|功能|任[务務])?"
    "|残タスク|未着手|남은 작업|할 일|예정"
)
NEXT = (
    r"(?:immediate |recommended |suggested )?next(?: (?:steps?|actions?|up|tasks?|priorities|release))?|up next"
    r"|.* next steps?|next \w+ steps?"
    r"|now|soon"
    r"|what(?:'s| is) next|(?:near|short|mid|medium)[ -]term(?: \w+)?|(?:known )?bugs|follow[ -]?ups?|improvements"
    r"|(?:(?:high|medium|low|top|immediate|current) )?priorit(?:y|ies)|immediate(?: actions)?|tech(?:nical)? debt"
    r"|(?:próxim[oa]s|siguientes) (?:pass?os|etapas).*|prochaines étapes|nächste schritte|следующие шаги"
    r"|下一步.*|다음 단계"
)
PUT_OFF = (
    "future|later|optional|stretch|post[ -](?:mvp|launch|v?1)|nice[ -]to[ -]haves?|someday|futur[oa]|opcional|可选"
)
LATER = (
    rf"(?:{PUT_OFF}|long[ -]term)(?: .*)?|ideas|wish ?list|icebox|(?:\w+ly )?deferred(?: \w+)?"
    r"|(?:potential|possible)(?: \w+)? (?:improvements|enhancements|extensions|features|work|steps)"
    r"|\w+ futur[oa]s|未来.*|后续.*|今後.*|향후.*"
)
FINISHED = "history|archived?|released|resolved|fixed|closed|.*(?:已完成|구현 완료|concluíd[oa]s?)|已实现.*"
WORK = (
    "(?:sub-?)?tasks?(?: list| breakdown| for .*)?"
    "|steps|plan|phases|stages|milestones|roadmap|changes|work|items|actions|order"
    "|sequence|breakdown|tareas|tarefas|pasos|passos|fases|etapas|tâches|étapes|aufgaben|schritte|задачи|шаги"
    "|этапы|план"
    "|(?:开发|实施|主要|具体|核心)?(?:任务(?:清单|列表)?|步骤|计划)|タスク|手順|작업|(?:실행 )?로드맵"
)
ORDER = (
    r"(?:(?:\w+ )?(?:execution|implementation|build|priority|work|task|development|suggested|recommended) )?"
    r"(?:order|sequence|sequencing)(?: of \w+)?(?: (?:&|and) \w+)?|critical path|(?:orden|ordem|ordre) (?:de |d['’]).*"
    "|.{0,6}(?:顺序|順序|순서)|порядок .*"
)
SCHEDULE = "priorit(?:y|ies)|order|timeline|schedule|sequencing"
LIST_OF_WORK = "to[ -]?dos?|backlog|road ?map|tasks|task list|tareas|tarefas|pendientes|待办|路线图|로드맵"
GUIDE = (
    r"how .*|getting started|usage|(?:\w+ )?(?:user|data|request|runtime) (?:flows?|journeys?)|algorithm"
    r"|lifecycle|(?:\w+ )?examples?"
    "|troubleshooting|faq|(?:useful )?commands|quick reference|contributing|c[oó]mo (?:funciona|usar)|使用(?:方法|说明)"
)
CHECKS = (
    r"(?:(?:manual|automated|final|pre-\w+|post-\w+) )?"
    r"(?:verification|validation|verify|testing|tests?|qa|checks|review)"
    "(?: (?:plan|strategy|steps|checklist|cases|gate))?|verificación|verificação|pruebas|testes|проверка|验证"
    "|验收|検証|검증"
)
# The last words of a section that describes, and the first words of one.
DESCRIPTION = (
    "architecture|stack|structure|principles|decisions?|considerations|requirements|dependencies|prerequisites|status"
    "|vision|purpose|description|details|note|questions|limitations|conventions|rules|guidelines|resources"
    "|links|metrics"
    "|timeline|estimates?|effort|duration|owner|outcomes?|results?|benefits|deliverables?|outputs?|files?|criteria|risk"
    "|register|assessment|trade-?offs|variables|specifications?|reference|license|philosophy|non-goals|guardrails"
    "|arquitectura|arquitetura|notas|riesgos|riscos|архитектура|риски|заметки"
    "|.*(?:原则|架构|状态|现状|说明|风险|约定|技术栈|概览|总览|注意事项|结构)"
    "|.*(?:상태|요약|원칙)"
)
DESCRIPTION_START = (
    "why(?: .*)?|about(?: .*)?|files? (?:to .*|modified|changed|created|list|locations?)|depends on|rollback.*"
    r"|(?:\w+ly )?(?:out of scope|excluded|rejected)(?: .*)?|fuera de alcance|fora d[eo] escopo|非目标|不做.*|対象外"
    "|(?:.* )?not (?:in scope|planned|doing)|.*(?:will not|won.t) do|estado .*|see also|acceptance|gate|done when|exit"
)
# Verbs that ask for something to be made or changed.
ACTIONS = (
    "add|allow|clean|configure|connect|convert|create|define|delete|deploy|enable|expose|extend|extract|finish|fix"
    "|generate|handle|implement|improve|initiali[sz]e|integrate|introduce|make|migrate|modify|move|optimi[sz]e|publish"
    "|redesign|refactor|remove|rename|replace|rewrite|scaffold|set up|show|upgrade|wire|write"
    "|apply|choose|decide|develop|enforce|enhance|ensure|establish|expand|finali[sz]e|identify|investigate|prepare"
    "|reduce|register|resolve|simplify|unify|validate"
    # These are nouns too, as in `Design principles`, so more than one word must follow.
    r"|(?:build|change|design|document|drop|install|polish|port|setup|split|support|switch|update)(?=\s(?:`|\w\S*\s\w))"
    "|a[gñ](?:regar|adir)|adicionar|cr[ei]ar|configurar|corr[ei]gir|implementar|integrar|migrar|a[ct]+ualizar|mejorar"
    "|ajouter|créer|corriger|implémenter|добавить|создать|сделать|реализовать|исправить|настроить"
)
UNSPACED_ACTIONS = "实现|添加|新增|创建|修复|编写|支持|优化|重构"

# A table's headers.
TITLE_COLUMN = "title|name|item|feature|what|description|summary|focus|goal|scope|deliverables?|内容|descripci[oó]n"
PRIORITY = "priority|prioridade?|priorité|priorität|приоритет|优先级|優先(?:級|度)|우선순위"
OTHER_COLUMN = (
    f"#|id|{PRIORITY}|owner|assignee|effort|size|estimate|time(?:line)?|duration|dates?|due|when|eta|hours|days"
)

# These state a dependency wherever an ID follows them.
DEPENDS_ON = (
    "depends?[ _-]?(?:up)?on|dependent on|blocked[ _-]?by|depende de|dépend de|dipende da|abhängig von|hängt ab von"
    "|зависит от|依赖于?|依賴於?"
)
# These are common in prose too, so they need a colon, a bracket or an unmistakable ID.
AFTER = (
    "after|depends|dependenc(?:y|ies)|deps?|requires|needs|prerequisites?|prereqs?|después de|dependencias?"
    "|dependências?|depois de|après|dépendances?|nach|abhängigkeiten|после|зависимости|前置(?:任务|条件)?"
    "|依存(?:関係)?|前提|의존성?|선행(?: 작업)?"
)
# Japanese and Korean put the verb behind the IDs.
DEPENDS_ON_SUFFIX = "に依存(?!しな|せず)|の?完了後|에 의존(?!하지)|완료 후"
NEGATION = "not|n['’]t|never|no longer|no|não|nicht|не|不|无|無"
AND = "and|y|e|et|und|и|和|与|及|と"
THROUGH = "through|thru|to|bis|a|à|al|hasta|até|до"
