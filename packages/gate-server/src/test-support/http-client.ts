export const TOKEN = 'a-token-for-tests';

/** Returns a function that sends each request to the next of `urls`. */
export function createClient(urls) {
  let requestCount = 0;
  return async (method, path, body, init = {}) => {
    const response = await fetch(urls[requestCount++ % urls.length] + path, {
      method,
      headers: { Authorization: `Bearer ${TOKEN}` },
      body: typeof body === 'object' ? JSON.stringify(body) : body,
      ...init,
    });
    const text = await response.text();
    return { httpStatus: response.status, text, ...JSON.parse(text) };
  };
}
