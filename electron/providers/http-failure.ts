import { CallFailure } from './provider.ts';

const MAX_DETAIL = 500;

function retryAfter(headers: Headers | undefined): number | undefined {
  const [milliseconds, given] = [headers?.get('retry-after-ms'), headers?.get('retry-after')];
  if (!milliseconds && !given) return undefined;
  const wait = milliseconds ? Number(milliseconds) : Number(given) * 1000 || Date.parse(given ?? '') - Date.now();
  return Number.isFinite(wait) ? Math.max(0, wait) : undefined;
}

// An overflow names the output limit too, but is the fault of one prompt.
const refusesSetting = (detail: string): boolean =>
  /\b(?:temperature|top_p|seed|thinking|chat_template_kwargs|max_tokens|(?:reasoning_)?effort)\b/.test(detail) &&
  /support|deprecated|permitted|allowed|unrecognized|unknown|cannot/i.test(detail) &&
  !/context|too long/i.test(detail);

/** Says what an HTTP error means for the run. `detail` is the server's code and message, with any key removed. */
export function httpFailure(status: number, fullDetail: string, headers?: Headers): CallFailure {
  const detail = fullDetail.slice(0, MAX_DETAIL);
  if (
    status === 402 ||
    /insufficient_quota|billing_error|billing_hard_limit|exceeded your current quota|credit balance|^quota exceeded\.|usage limit/i.test(
      detail,
    )
  ) {
    return new CallFailure('blocked', `The account's quota is spent. Add credit, then resume. (${detail})`);
  }
  if (status < 500 && /content_filter|content_policy|content management policy|invalid_prompt/i.test(detail))
    return new CallFailure('filtered', detail);
  if (status === 401 || status === 403)
    return new CallFailure('blocked', `The key was refused, or none was sent. Check the stack's key. (${detail})`);
  if (status === 404 || status === 405 || /model_not_found/.test(detail)) {
    return new CallFailure(
      'blocked',
      `The server knows no such model or address. Check the stack's model and base URL. (${detail})`,
    );
  }
  if (status >= 300 && status < 400)
    return new CallFailure('blocked', `The server redirects to ${headers?.get('location')}. Correct the base URL.`);
  if (/unsupported_(?:value|parameter)/.test(detail) || ((status === 400 || status === 422) && refusesSetting(detail)))
    return new CallFailure('blocked', `The model does not accept one of the stack's settings. (${detail})`);
  if (status === 429 || status === 529) return new CallFailure('rate-limit', detail, retryAfter(headers));
  return new CallFailure(
    status >= 500 || status === 408 || status === 409 ? 'transient' : 'rejected',
    detail,
    retryAfter(headers),
  );
}

const NO_SERVER =
  /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|EPROTO|ERR_SSL_\w+|ERR_TLS_\w+|\w*CERT\w*|bad port)$/;

/** Tells a connection that could not be made from one that broke. */
export function connectionFailure(error: Error, address: string): CallFailure {
  let root: Error & { code?: string } = error;
  while (root.cause instanceof Error) root = root.cause;
  const reason = root.code ?? root.message;
  return NO_SERVER.test(reason)
    ? new CallFailure(
        'unreachable',
        `${address} cannot be reached (${reason}). Check the base URL and that the server is running.`,
      )
    : new CallFailure('transient', `The connection to ${address} failed (${reason}).`);
}
