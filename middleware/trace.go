package middleware

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"seckill/domain"
)

// Trace gives each request of a route a span. Like the log, it names the route and never the
// address. Only a trusted proxy's traceparent is followed, since it also decides what is sampled.
func Trace(tracer trace.Tracer, proxies Proxies, method, path string) gin.HandlerFunc {
	name := method + " " + path
	return func(c *gin.Context) {
		ctx := c.Request.Context()
		if proxies.sent(c.Request) {
			ctx = propagation.TraceContext{}.Extract(ctx, propagation.HeaderCarrier(c.Request.Header))
		}
		ctx, span := tracer.Start(ctx, name, trace.WithSpanKind(trace.SpanKindServer))
		defer span.End()
		c.Request = c.Request.WithContext(ctx)
		c.Next()
		if !span.IsRecording() {
			return
		}

		status := outcome(c)
		span.SetAttributes(
			attribute.String("http.request.method", c.Request.Method), attribute.String("http.route", path),
			attribute.Int("http.response.status_code", status), attribute.String("seckill.request_id", RequestID(c)))
		if sale := saleOf(c); sale != 0 {
			span.SetAttributes(attribute.Stringer("seckill.sale_id", sale))
		}
		if code := domain.CodeOf(Failure(c)); code != "" {
			span.SetAttributes(attribute.String("seckill.refusal", string(code)))
		}
		if status >= http.StatusInternalServerError {
			span.SetStatus(codes.Error, "")
		}
	}
}
