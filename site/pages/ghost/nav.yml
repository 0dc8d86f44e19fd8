Ghost:
  - Answers: ghost/index.md
  - Explorer: ghost/explorer/index.md
  - Crib sheets: ghost/cribs/index.md
  - Play: ghost/play/index.md
