package stripe

import (
	"encoding/json"
	"net/http"

	sdk "github.com/stripe/stripe-go/v85"

	"seckill/domain"
	"seckill/service/payment"
)

// ReadWebhook verifies a webhook and says which payment it is about. It reads only fields that every version of
// the API has, so the endpoint may be set to any version.
func (p *Provider) ReadWebhook(header http.Header, body []byte) ([]payment.Hint, payment.Reply, error) {
	if sdk.ValidatePayload(body, header.Get("Stripe-Signature"), p.config.WebhookSecret) != nil {
		return nil, payment.Reply{}, domain.Invalid("Stripe-Signature", "bad_signature",
			"must be a recent signature of this body, made with the shop's webhook secret")
	}
	var event struct {
		Data struct {
			Object struct {
				Metadata      map[string]string `json:"metadata"`
				PaymentIntent string            `json:"payment_intent"`
			} `json:"object"`
		} `json:"data"`
	}
	if json.Unmarshal(body, &event) != nil {
		return nil, payment.Reply{}, domain.Invalid("body", "not_an_event", "must be a Stripe event")
	}
	about := event.Data.Object
	return []payment.Hint{{PaymentID: domain.ParseID(about.Metadata[paymentKey]), Reference: about.PaymentIntent}}, payment.Reply{}, nil
}
