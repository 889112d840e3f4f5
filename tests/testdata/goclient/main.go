// This program uses a shop through a client that oapi-codegen generates into ./shop.
// Its arguments are the shop's address, a manager's token, a step and a sale's id.
package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"
	"time"

	"github.com/oapi-codegen/nullable"

	"goclient/shop"
)

func main() {
	address, token, step, saleID := os.Args[1], os.Args[2], os.Args[3], os.Args[4]
	ctx := context.Background()
	client, err := shop.NewClientWithResponses(address)
	if err != nil {
		log.Fatal(err)
	}
	manager := bearer(token)

	switch step {
	case "schedule":
		product := must(client.CreateProductWithResponse(ctx, nil, shop.NewProduct{
			Title:    "Kettle",
			Variants: []shop.NewVariant{{Price: new(shop.Money(5000)), Stock: new(100)}},
		}, manager)).JSON201
		sale := shop.NewSale{
			StartsAt: time.Now(), EndsAt: time.Now().Add(time.Hour),
			AccountsBefore: new(time.Now().Add(time.Hour)), Captcha: new(false), Waitlist: new(true),
			MaxQuantity: new(2), HoldSeconds: new(600), TimeZone: new("Europe/Berlin"),
			ShippingFee: new(shop.ShippingFee(450)), ShipCountries: &shop.Countries{"DE"},
			Items: []shop.NewSaleItem{{VariantId: product.Variants[0].Id, Price: new(shop.Money(1999)), Stock: 10}},
		}
		fmt.Print(must(client.CreateSaleWithResponse(ctx, nil, sale, manager)).JSON201.Id)
	case "edit":
		must(client.EditSaleWithResponse(ctx, saleID, shop.SaleEdit{MaxQuantity: new(3)}, manager))
	case "lift":
		must(client.EditSaleWithResponse(ctx, saleID, shop.SaleEdit{AccountsBefore: nullable.NewNullNullable[time.Time]()}, manager))
	case "buy":
		session := must(client.SignUpWithResponse(ctx, shop.NewAccount{Email: "ada@example.com", Password: "a long walk to the shop"})).JSON201
		key := &shop.PlaceOrderParams{IdempotencyKey: new("first try")}
		fmt.Print(must(client.PlaceOrderWithResponse(ctx, saleID, key, shop.NewOrder{Quantity: new(3)}, bearer(session.Token))).JSON201.Id)
	default:
		log.Fatalf("there is no step %q", step)
	}
}

func bearer(token string) shop.RequestEditorFn {
	return func(_ context.Context, request *http.Request) error {
		request.Header.Set("Authorization", "Bearer "+token)
		return nil
	}
}

// must ends the program unless the request succeeded.
func must[Answer interface{ StatusCode() int }](answer Answer, err error) Answer {
	if err != nil {
		log.Fatal(err)
	}
	if answer.StatusCode() >= http.StatusBadRequest {
		log.Fatalf("refused: %s", any(answer))
	}
	return answer
}
