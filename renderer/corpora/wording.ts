export const PAPER_RULE = 'Only pairs with a reply and a confident label, as in the paper';
export const DETECTOR_CAVEAT =
  'A rough guess, for English only. On labelled Reddit comments, it missed most challenges and most of its finds were wrong.';
