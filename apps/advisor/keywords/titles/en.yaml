# The words of shop titles, by what they say of a product. `_` is a space. A word listed twice has its later kind.

material: >-
  stainless_steel cast_iron memory_foam faux_leather genuine_leather merino_wool solid_wood sterling_silver tempered_glass
  hyaluronic_acid vitamin_c cotton leather silk linen wool bamboo wooden ceramic glass silicone titanium aluminum canvas mesh
  velvet denim fleece latex soy whey rubber metal steel plastic nylon microfiber
feature: >-
  noise_cancelling noise_canceling non_slip non_stick leak_proof bpa_free grain_free gluten_free sugar_free fragrance_free
  high_waisted high_waist wide_leg slim_fit long_sleeve short_sleeve crew_neck v_neck over_ear in_ear heavy_duty quick_dry
  fast_charging night_vision extra_thick vacuum_insulated double_wall tummy_control lumbar_support anti_aging rfid_blocking
  whole_bean dark_roast medium_roast cold_brew pre_seasoned plus_size eco_friendly insulated bluetooth portable foldable
  folding adjustable rechargeable reusable washable breathable dimmable ergonomic electric smart digital mechanical magnetic
  organic natural vegan handmade lightweight slim compact mini thick nonstick scented unscented hydrating moisturizing
  floral vintage casual minimalist modern boho orthopedic cooling heated padded dry backlit led usb usb_c gps outdoor indoor
  summer winter travel wireless cordless seamless sleeveless personalized
user: men women kids boys girls baby babies toddlers adults teens seniors dogs cats puppies beginners
colour: black white red blue green pink grey gray navy beige brown purple yellow silver gold
# What follows one of these is not the product's name.
joint: with without and or in on by from of to that which plus including includes featuring compatible fits made is are
filler: >-
  free_shipping best_seller best_selling high_quality top_rated limited_time on_sale hot_sale brand_new new_arrival
  must_have buy_one_get_one extra_large one_size i_sell we_sell i_am we_are i'm we're want_to would_like_to new best hot sale
  cheap premium quality official genuine original authentic upgraded latest ultimate perfect amazing great super ultra
  deal deals discount off free gift gifts bestseller luxury professional classic unisex set pack pcs pc piece pieces count
  size small medium large xs xl xxl oz ml lb lbs inch inches ft qt quart fl edition version model gen generation pro max
  a an the my our your this these some it i we sell sells selling promote promoting advertise advertising launch launching
  make have shop store product products very
