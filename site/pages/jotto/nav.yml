Jotto:
  - Answers: jotto/index.md
  - Strategy: jotto/strategy/index.md
  - Assistant: jotto/assistant/index.md
  - Play: jotto/play/index.md
  - Blindfold: jotto/blindfold/index.md
