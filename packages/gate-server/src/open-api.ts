import { z } from 'zod';
import * as schemas from './schemas.ts';

interface Operation {
  readonly summary: string;
  readonly body?: z.ZodType;
  readonly response: z.ZodType;
}

const toSchema = (schema: z.ZodType): z.core.JSONSchema.BaseSchema => {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
  });
  return rest;
};

const describeContent = (description: string, schema: z.ZodType): object => ({
  description,
  content: { 'application/json': { schema: toSchema(schema) } },
});

function describeOperation(operationId: string, { summary, body, response }: Operation): object {
  return {
    operationId,
    summary,
    requestBody: body && { required: true, ...describeContent('The request.', body) },
    responses: {
      200: describeContent('The answer.', response),
      default: describeContent('An error. Do not run the handler.', schemas.errorResponse),
    },
  };
}

/** Creates the OpenAPI document from the schemas that validate requests. */
export function createOpenApiDocument(): object {
  const { statusResponse, requestResponse } = schemas;
  const query = Object.entries(toSchema(schemas.requestQuery).properties ?? {});
  return {
    openapi: '3.1.0',
    info: { title: 'GATE', version: '1' },
    components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    security: [{ token: [] }],
    paths: {
      '/v1/messages': {
        post: describeOperation('reportMessage', {
          summary: 'Report text before the model reads it',
          body: schemas.messageBody,
          response: statusResponse,
        }),
      },
      '/v1/authorize': {
        post: describeOperation('authorizeCall', {
          summary: 'Decide a tool call',
          body: schemas.authorizeBody,
          response: schemas.authorizeResponse,
        }),
      },
      '/v1/complete': {
        post: describeOperation('completeCall', {
          summary: "Check a handler's result or error",
          body: schemas.completeBody,
          response: schemas.completeResponse,
        }),
      },
      '/v1/requests/{id}': {
        parameters: [
          { name: 'id', in: 'path', required: true, schema: { type: 'string' } },
          ...query.map(([name, schema]) => ({ name, in: 'query', schema })),
        ],
        get: describeOperation('waitForAnswer', {
          summary: 'Wait until an approval request is no longer pending',
          response: requestResponse,
        }),
        delete: describeOperation('withdrawRequest', {
          summary: 'Withdraw an approval request',
          response: requestResponse,
        }),
      },
      '/health': {
        get: {
          ...describeOperation('getHealth', {
            summary: 'Check the store',
            response: statusResponse,
          }),
          security: [],
        },
      },
    },
  };
}
