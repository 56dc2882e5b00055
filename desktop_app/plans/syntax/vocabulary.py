"""The words that give a plan its structure, as alternatives for case-insensitive patterns."""

TASK = (
    "task|sub-?task|tarea|tarefa|tâche|tache|aufgabe|attività|compito|taak|zadanie|úkol|uppgift|görev|tugas|nhiệm vụ"
    "|задача|задание|завдання|任务|任務|タスク|작업|태스크"
)
STEP = (
    "step|paso|passo|étape|etape|etapa|schritt|stap|krok|steg|adım|langkah|bước|шаг|крок|步骤|步驟|ステップ|手順|단계"
)
PHASE = "phase|milestone|stage|fase|faza|hito|meilenstein|фаза|этап|етап|阶段|階段|フェーズ"

CHECKPOINT = (
    "check-?point|punto de (?:control|verificación)|ponto de (?:controle|verificação)|point de contrôle"
    "|punto di controllo|kontrollpunkt|prüfpunkt|контрольная точка|чекпоинт|检查点|檢查點|チェックポイント|체크포인트"
)
FINAL = "finale?|last|finaler|letzter|финальная|финальный|最终|最終|최종"

DONE = "done|completed?|finished|hecho|completad[oa]|concluíd[oa]|terminée?|erledigt|готово|выполнено|已?完成|完了|완료"
DROPPED = "cancell?ed|deferred"
UNFINISHED = "to[ -]?do|open|pending|not started|in[ _-]?progress|(?:in[ _-])?review|incomplete|blocked|skipped"
STATUS = "status|estado|statut|статус|状态|狀態|ステータス|상태"

LEGEND = (
    r"(?:task |status |symbol |priority )*(?:legend|key)|format(?=\W*\[)|task format|notation|leyenda|legenda|légende"
    "|legende|легенда|(?:условные )?обозначения|图例|圖例|凡例|범례"
)
CRITERIA = (
    r"(?:(?:overall|final|global|general|key|project|feature|task|phase|technical|functional|mvp|us\d+) )?"
    r"(?:success|acceptance|completion|exit|done|verification|validation) criteri(?:a|on)"
    r"(?: (?:checklist|met|for .*))?|success metrics|definition of done|dod|done when|acceptance"
    "|(?:validation|acceptance) checklist|validation and acceptance"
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
