import { isPlainObject } from '@guarded-agents/gate-core/internal';
import {
  ProtocolError,
  ProtocolErrorCode,
  type JSONRPCMessage,
} from '@modelcontextprotocol/server';

/** Parameters or a result, as they came. Nothing is parsed into types, so nothing is lost. */
export type Fields = Readonly<Record<string, unknown>>;

export const NO_FIELDS: Fields = Object.freeze({});

export const toFields = (value: unknown): Fields => (isPlainObject(value) ? value : NO_FIELDS);

/** Whether a value has the envelope of a message, which is all that a proxy relies on. */
export function isMessage(value: unknown): value is JSONRPCMessage {
  const { jsonrpc, id, method, params, result, error } = toFields(value);
  const hasId = typeof id === 'string' || typeof id === 'number';
  if (jsonrpc !== '2.0' || (id !== undefined && !hasId)) return false;
  if (method !== undefined)
    return typeof method === 'string' && (params === undefined || isPlainObject(params));
  if (result !== undefined) return hasId && error === undefined && isPlainObject(result);
  const { code, message } = toFields(error);
  return Number.isInteger(code) && typeof message === 'string';
}

export const createInvalidParamsError = (message: string): ProtocolError =>
  new ProtocolError(ProtocolErrorCode.InvalidParams, message);

export const createMethodNotFoundError = (message: string): ProtocolError =>
  new ProtocolError(ProtocolErrorCode.MethodNotFound, message);

export const createIdConflictError = (id: string | number): ProtocolError =>
  new ProtocolError(
    ProtocolErrorCode.InvalidRequest,
    `The request id ${JSON.stringify(id)} is already in use. The earlier request was cancelled, and this one did not run.`,
  );

export const isMethodNotFound = (error: unknown): boolean =>
  error instanceof ProtocolError && error.code === Number(ProtocolErrorCode.MethodNotFound);

export function getStringParam(params: Fields, key: string): string {
  const value = params[key];
  if (typeof value !== 'string') throw createInvalidParamsError(`"${key}" must be a string.`);
  return value;
}

export const getErrorMessage = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** An error as JSON-RPC carries it. One that a peer sent comes out as it went in. */
export function toJsonRpcError(error: unknown): { code: number; message: string; data?: unknown } {
  if (!(error instanceof ProtocolError))
    return { code: ProtocolErrorCode.InternalError, message: getErrorMessage(error) };
  const { code, message, data } = error;
  return data === undefined ? { code, message } : { code, message, data };
}
