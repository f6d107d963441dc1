package when

// zoneNames lists the zones of the IANA database, which Go cannot enumerate.
const zoneNames = `
Africa/Abidjan Africa/Accra Africa/Addis_Ababa Africa/Algiers Africa/Asmara Africa/Asmera Africa/Bamako Africa/Bangui
Africa/Banjul Africa/Bissau Africa/Blantyre Africa/Brazzaville Africa/Bujumbura Africa/Cairo Africa/Casablanca Africa/Ceuta
Africa/Conakry Africa/Dakar Africa/Dar_es_Salaam Africa/Djibouti Africa/Douala Africa/El_Aaiun Africa/Freetown Africa/Gaborone
Africa/Harare Africa/Johannesburg Africa/Juba Africa/Kampala Africa/Khartoum Africa/Kigali Africa/Kinshasa Africa/Lagos
Africa/Libreville Africa/Lome Africa/Luanda Africa/Lubumbashi Africa/Lusaka Africa/Malabo Africa/Maputo Africa/Maseru
Africa/Mbabane Africa/Mogadishu Africa/Monrovia Africa/Nairobi Africa/Ndjamena Africa/Niamey Africa/Nouakchott Africa/Ouagadougou
Africa/Porto-Novo Africa/Sao_Tome Africa/Timbuktu Africa/Tripoli Africa/Tunis Africa/Windhoek America/Adak America/Anchorage
America/Anguilla America/Antigua America/Araguaina America/Argentina/Buenos_Aires America/Argentina/Catamarca
America/Argentina/ComodRivadavia America/Argentina/Cordoba America/Argentina/Jujuy America/Argentina/La_Rioja
America/Argentina/Mendoza America/Argentina/Rio_Gallegos America/Argentina/Salta America/Argentina/San_Juan
America/Argentina/San_Luis America/Argentina/Tucuman America/Argentina/Ushuaia America/Aruba America/Asuncion America/Atikokan
America/Atka America/Bahia America/Bahia_Banderas America/Barbados America/Belem America/Belize America/Blanc-Sablon
America/Boa_Vista America/Bogota America/Boise America/Buenos_Aires America/Cambridge_Bay America/Campo_Grande America/Cancun
America/Caracas America/Catamarca America/Cayenne America/Cayman America/Chicago America/Chihuahua America/Ciudad_Juarez
America/Coral_Harbour America/Cordoba America/Costa_Rica America/Coyhaique America/Creston America/Cuiaba America/Curacao
America/Danmarkshavn America/Dawson America/Dawson_Creek America/Denver America/Detroit America/Dominica America/Edmonton
America/Eirunepe America/El_Salvador America/Ensenada America/Fort_Nelson America/Fort_Wayne America/Fortaleza America/Glace_Bay
America/Godthab America/Goose_Bay America/Grand_Turk America/Grenada America/Guadeloupe America/Guatemala America/Guayaquil
America/Guyana America/Halifax America/Havana America/Hermosillo America/Indiana/Indianapolis America/Indiana/Knox
America/Indiana/Marengo America/Indiana/Petersburg America/Indiana/Tell_City America/Indiana/Vevay America/Indiana/Vincennes
America/Indiana/Winamac America/Indianapolis America/Inuvik America/Iqaluit America/Jamaica America/Jujuy America/Juneau
America/Kentucky/Louisville America/Kentucky/Monticello America/Knox_IN America/Kralendijk America/La_Paz America/Lima
America/Los_Angeles America/Louisville America/Lower_Princes America/Maceio America/Managua America/Manaus America/Marigot
America/Martinique America/Matamoros America/Mazatlan America/Mendoza America/Menominee America/Merida America/Metlakatla
America/Mexico_City America/Miquelon America/Moncton America/Monterrey America/Montevideo America/Montreal America/Montserrat
America/Nassau America/New_York America/Nipigon America/Nome America/Noronha America/North_Dakota/Beulah
America/North_Dakota/Center America/North_Dakota/New_Salem America/Nuuk America/Ojinaga America/Panama America/Pangnirtung
America/Paramaribo America/Phoenix America/Port-au-Prince America/Port_of_Spain America/Porto_Acre America/Porto_Velho
America/Puerto_Rico America/Punta_Arenas America/Rainy_River America/Rankin_Inlet America/Recife America/Regina America/Resolute
America/Rio_Branco America/Rosario America/Santa_Isabel America/Santarem America/Santiago America/Santo_Domingo America/Sao_Paulo
America/Scoresbysund America/Shiprock America/Sitka America/St_Barthelemy America/St_Johns America/St_Kitts America/St_Lucia
America/St_Thomas America/St_Vincent America/Swift_Current America/Tegucigalpa America/Thule America/Thunder_Bay America/Tijuana
America/Toronto America/Tortola America/Vancouver America/Virgin America/Whitehorse America/Winnipeg America/Yakutat
America/Yellowknife Antarctica/Casey Antarctica/Davis Antarctica/DumontDUrville Antarctica/Macquarie Antarctica/Mawson
Antarctica/McMurdo Antarctica/Palmer Antarctica/Rothera Antarctica/South_Pole Antarctica/Syowa Antarctica/Troll Antarctica/Vostok
Arctic/Longyearbyen Asia/Aden Asia/Almaty Asia/Amman Asia/Anadyr Asia/Aqtau Asia/Aqtobe Asia/Ashgabat Asia/Ashkhabad Asia/Atyrau
Asia/Baghdad Asia/Bahrain Asia/Baku Asia/Bangkok Asia/Barnaul Asia/Beirut Asia/Bishkek Asia/Brunei Asia/Calcutta Asia/Chita
Asia/Choibalsan Asia/Chongqing Asia/Chungking Asia/Colombo Asia/Dacca Asia/Damascus Asia/Dhaka Asia/Dili Asia/Dubai Asia/Dushanbe
Asia/Famagusta Asia/Gaza Asia/Harbin Asia/Hebron Asia/Ho_Chi_Minh Asia/Hong_Kong Asia/Hovd Asia/Irkutsk Asia/Istanbul Asia/Jakarta
Asia/Jayapura Asia/Jerusalem Asia/Kabul Asia/Kamchatka Asia/Karachi Asia/Kashgar Asia/Kathmandu Asia/Katmandu Asia/Khandyga
Asia/Kolkata Asia/Krasnoyarsk Asia/Kuala_Lumpur Asia/Kuching Asia/Kuwait Asia/Macao Asia/Macau Asia/Magadan Asia/Makassar
Asia/Manila Asia/Muscat Asia/Nicosia Asia/Novokuznetsk Asia/Novosibirsk Asia/Omsk Asia/Oral Asia/Phnom_Penh Asia/Pontianak
Asia/Pyongyang Asia/Qatar Asia/Qostanay Asia/Qyzylorda Asia/Rangoon Asia/Riyadh Asia/Saigon Asia/Sakhalin Asia/Samarkand
Asia/Seoul Asia/Shanghai Asia/Singapore Asia/Srednekolymsk Asia/Taipei Asia/Tashkent Asia/Tbilisi Asia/Tehran Asia/Tel_Aviv
Asia/Thimbu Asia/Thimphu Asia/Tokyo Asia/Tomsk Asia/Ujung_Pandang Asia/Ulaanbaatar Asia/Ulan_Bator Asia/Urumqi Asia/Ust-Nera
Asia/Vientiane Asia/Vladivostok Asia/Yakutsk Asia/Yangon Asia/Yekaterinburg Asia/Yerevan Atlantic/Azores Atlantic/Bermuda
Atlantic/Canary Atlantic/Cape_Verde Atlantic/Faeroe Atlantic/Faroe Atlantic/Jan_Mayen Atlantic/Madeira Atlantic/Reykjavik
Atlantic/South_Georgia Atlantic/St_Helena Atlantic/Stanley Australia/ACT Australia/Adelaide Australia/Brisbane
Australia/Broken_Hill Australia/Canberra Australia/Currie Australia/Darwin Australia/Eucla Australia/Hobart Australia/LHI
Australia/Lindeman Australia/Lord_Howe Australia/Melbourne Australia/NSW Australia/North Australia/Perth Australia/Queensland
Australia/South Australia/Sydney Australia/Tasmania Australia/Victoria Australia/West Australia/Yancowinna Brazil/Acre
Brazil/DeNoronha Brazil/East Brazil/West CET CST6CDT Canada/Atlantic Canada/Central Canada/Eastern Canada/Mountain
Canada/Newfoundland Canada/Pacific Canada/Saskatchewan Canada/Yukon Chile/Continental Chile/EasterIsland Cuba EET EST EST5EDT
Egypt Eire Etc/GMT Etc/GMT+0 Etc/GMT+1 Etc/GMT+10 Etc/GMT+11 Etc/GMT+12 Etc/GMT+2 Etc/GMT+3 Etc/GMT+4 Etc/GMT+5 Etc/GMT+6
Etc/GMT+7 Etc/GMT+8 Etc/GMT+9 Etc/GMT-0 Etc/GMT-1 Etc/GMT-10 Etc/GMT-11 Etc/GMT-12 Etc/GMT-13 Etc/GMT-14 Etc/GMT-2 Etc/GMT-3
Etc/GMT-4 Etc/GMT-5 Etc/GMT-6 Etc/GMT-7 Etc/GMT-8 Etc/GMT-9 Etc/GMT0 Etc/Greenwich Etc/UCT Etc/UTC Etc/Universal Etc/Zulu
Europe/Amsterdam Europe/Andorra Europe/Astrakhan Europe/Athens Europe/Belfast Europe/Belgrade Europe/Berlin Europe/Bratislava
Europe/Brussels Europe/Bucharest Europe/Budapest Europe/Busingen Europe/Chisinau Europe/Copenhagen Europe/Dublin Europe/Gibraltar
Europe/Guernsey Europe/Helsinki Europe/Isle_of_Man Europe/Istanbul Europe/Jersey Europe/Kaliningrad Europe/Kiev Europe/Kirov
Europe/Kyiv Europe/Lisbon Europe/Ljubljana Europe/London Europe/Luxembourg Europe/Madrid Europe/Malta Europe/Mariehamn
Europe/Minsk Europe/Monaco Europe/Moscow Europe/Nicosia Europe/Oslo Europe/Paris Europe/Podgorica Europe/Prague Europe/Riga
Europe/Rome Europe/Samara Europe/San_Marino Europe/Sarajevo Europe/Saratov Europe/Simferopol Europe/Skopje Europe/Sofia
Europe/Stockholm Europe/Tallinn Europe/Tirane Europe/Tiraspol Europe/Ulyanovsk Europe/Uzhgorod Europe/Vaduz Europe/Vatican
Europe/Vienna Europe/Vilnius Europe/Volgograd Europe/Warsaw Europe/Zagreb Europe/Zaporozhye Europe/Zurich GB GB-Eire GMT GMT+0
GMT-0 GMT0 Greenwich HST Hongkong Iceland Indian/Antananarivo Indian/Chagos Indian/Christmas Indian/Cocos Indian/Comoro
Indian/Kerguelen Indian/Mahe Indian/Maldives Indian/Mauritius Indian/Mayotte Indian/Reunion Iran Israel Jamaica Japan Kwajalein
Libya MET MST MST7MDT Mexico/BajaNorte Mexico/BajaSur Mexico/General NZ NZ-CHAT Navajo PRC PST8PDT Pacific/Apia Pacific/Auckland
Pacific/Bougainville Pacific/Chatham Pacific/Chuuk Pacific/Easter Pacific/Efate Pacific/Enderbury Pacific/Fakaofo Pacific/Fiji
Pacific/Funafuti Pacific/Galapagos Pacific/Gambier Pacific/Guadalcanal Pacific/Guam Pacific/Honolulu Pacific/Johnston
Pacific/Kanton Pacific/Kiritimati Pacific/Kosrae Pacific/Kwajalein Pacific/Majuro Pacific/Marquesas Pacific/Midway Pacific/Nauru
Pacific/Niue Pacific/Norfolk Pacific/Noumea Pacific/Pago_Pago Pacific/Palau Pacific/Pitcairn Pacific/Pohnpei Pacific/Ponape
Pacific/Port_Moresby Pacific/Rarotonga Pacific/Saipan Pacific/Samoa Pacific/Tahiti Pacific/Tarawa Pacific/Tongatapu Pacific/Truk
Pacific/Wake Pacific/Wallis Pacific/Yap Poland Portugal ROC ROK Singapore Turkey UCT US/Alaska US/Aleutian US/Arizona US/Central
US/East-Indiana US/Eastern US/Hawaii US/Indiana-Starke US/Michigan US/Mountain US/Pacific US/Samoa UTC Universal W-SU WET Zulu
`

// zonePlaces gives, for a zone, the other names that people use for it.
const zonePlaces = `
Africa/Abidjan,cote divoire,
Africa/Accra,ghana,
Africa/Addis_Ababa,ethiopia,
Africa/Algiers,algeria,
Africa/Asmara,eritrea,
Africa/Bamako,mali,
Africa/Bangui,central african rep,
Africa/Banjul,gambia,
Africa/Bissau,guinea bissau,
Africa/Blantyre,malawi,
Africa/Bujumbura,burundi,
Africa/Cairo,egypt,
Africa/Casablanca,morocco,marrakech,rabat,
Africa/Conakry,guinea,
Africa/Dakar,senegal,
Africa/Dar_es_Salaam,tanzania,
Africa/Douala,cameroon,
Africa/El_Aaiun,western sahara,
Africa/Freetown,sierra leone,
Africa/Gaborone,botswana,
Africa/Harare,zimbabwe,
Africa/Johannesburg,south africa,sast,cape town,durban,pretoria,
Africa/Juba,south sudan,
Africa/Kampala,uganda,
Africa/Khartoum,sudan,
Africa/Kigali,rwanda,
Africa/Lagos,nigeria,abuja,
Africa/Libreville,gabon,
Africa/Lome,togo,
Africa/Luanda,angola,
Africa/Lusaka,zambia,
Africa/Malabo,equatorial guinea,
Africa/Maputo,mozambique,
Africa/Maseru,lesotho,
Africa/Mogadishu,somalia,
Africa/Monrovia,liberia,
Africa/Nairobi,kenya,
Africa/Ndjamena,chad,
Africa/Niamey,niger,
Africa/Nouakchott,mauritania,
Africa/Ouagadougou,burkina faso,
Africa/Porto-Novo,benin,
Africa/Sao_Tome,sao tome and principe,
Africa/Tripoli,libya,
Africa/Tunis,tunisia,
Africa/Windhoek,namibia,
America/Anchorage,akst,akdt,alaska,
America/Antigua,antigua and barbuda,
America/Argentina/Buenos_Aires,argentina,
America/Asuncion,paraguay,
America/Bogota,colombia,
America/Boise,idaho,
America/Caracas,venezuela,
America/Cayenne,french guiana,
America/Cayman,cayman islands,
America/Chicago,cst,cdt,ct,central,us central,houston,dallas,austin,san antonio,minneapolis,new orleans,nashville,memphis,st louis,kansas city,milwaukee,oklahoma city,alabama,arkansas,illinois,iowa,kansas,louisiana,minnesota,mississippi,missouri,nebraska,north dakota,oklahoma,south dakota,tennessee,texas,wisconsin,
America/Denver,mst,mdt,mt,mountain,salt lake city,albuquerque,colorado,montana,new mexico,utah,wyoming,
America/Detroit,michigan,
America/Edmonton,calgary,alberta,
America/Grand_Turk,turks and caicos is,
America/Guayaquil,ecuador,quito,
America/Halifax,atlantic,nova scotia,
America/Havana,cuba,
America/Indiana/Indianapolis,indiana,
America/Kralendijk,caribbean nl,
America/La_Paz,bolivia,
America/Lima,peru,
America/Los_Angeles,pst,pdt,pt,pacific,us pacific,west coast,la,sf,san francisco,san diego,san jose,seattle,portland,las vegas,vegas,sacramento,oakland,california,nevada,oregon,washington state,
America/Managua,nicaragua,
America/Mexico_City,guadalajara,
America/Miquelon,st pierre and miquelon,
America/Montevideo,uruguay,
America/Nassau,bahamas,
America/New_York,est,edt,et,eastern,us eastern,east coast,nyc,ny,new york city,brooklyn,manhattan,boston,washington dc,dc,philadelphia,philly,miami,atlanta,orlando,tampa,charlotte,pittsburgh,baltimore,cleveland,columbus,cincinnati,raleigh,connecticut,delaware,florida,maine,maryland,massachusetts,new hampshire,new jersey,north carolina,ohio,pennsylvania,rhode island,south carolina,vermont,virginia,west virginia,kentucky,
America/Paramaribo,suriname,
America/Phoenix,arizona,tucson,
America/Port-au-Prince,haiti,
America/Port_of_Spain,trinidad and tobago,
America/Santiago,chile,
America/Santo_Domingo,dominican republic,
America/Sao_Paulo,brt,rio,rio de janeiro,brasilia,são paulo,
America/St_Kitts,st kitts and nevis,
America/Tegucigalpa,honduras,
America/Toronto,ottawa,montreal,quebec,ontario,
America/Vancouver,british columbia,
Arctic/Longyearbyen,svalbard and jan mayen,
Asia/Aden,yemen,
Asia/Almaty,kazakhstan,
Asia/Amman,jordan,
Asia/Ashgabat,turkmenistan,
Asia/Baghdad,iraq,
Asia/Baku,azerbaijan,
Asia/Bangkok,thailand,phuket,chiang mai,
Asia/Beirut,lebanon,
Asia/Bishkek,kyrgyzstan,
Asia/Colombo,sri lanka,
Asia/Damascus,syria,
Asia/Dhaka,bangladesh,
Asia/Dili,east timor,
Asia/Dubai,united arab emirates,uae,abu dhabi,
Asia/Dushanbe,tajikistan,
Asia/Ho_Chi_Minh,vietnam,hanoi,ho chi minh city,
Asia/Hong_Kong,hkt,hk,
Asia/Jerusalem,israel,tel aviv,
Asia/Kabul,afghanistan,
Asia/Karachi,pakistan,lahore,islamabad,
Asia/Kathmandu,nepal,
Asia/Kolkata,india,ist,indian,delhi,new delhi,mumbai,bombay,bangalore,bengaluru,chennai,hyderabad,pune,
Asia/Kuala_Lumpur,malaysia,
Asia/Makassar,bali,
Asia/Manila,philippines,
Asia/Muscat,oman,
Asia/Nicosia,cyprus,
Asia/Phnom_Penh,cambodia,
Asia/Pyongyang,north korea,
Asia/Qatar,doha,
Asia/Riyadh,saudi arabia,jeddah,mecca,
Asia/Seoul,kst,korea,south korea,busan,
Asia/Shanghai,china,beijing,shenzhen,guangzhou,chengdu,
Asia/Singapore,sgt,
Asia/Taipei,taiwan,
Asia/Tashkent,uzbekistan,
Asia/Tehran,iran,
Asia/Thimphu,bhutan,
Asia/Tokyo,japan,jst,osaka,kyoto,
Asia/Vientiane,laos,
Asia/Yangon,myanmar,burma,
Asia/Yerevan,armenia,
Atlantic/Faroe,faroe islands,
Atlantic/Reykjavik,iceland,
Atlantic/South_Georgia,south georgia and the south sandwich islands,
Atlantic/Stanley,falkland islands,
Australia/Adelaide,acst,acdt,
Australia/Perth,awst,
Australia/Sydney,aest,aedt,new south wales,
Europe/Amsterdam,netherlands,holland,rotterdam,hague,
Europe/Athens,greece,eet,eest,eastern european,
Europe/Belgrade,serbia,
Europe/Berlin,germany,german,munich,frankfurt,hamburg,cologne,
Europe/Bratislava,slovakia,
Europe/Brussels,belgium,
Europe/Bucharest,romania,
Europe/Budapest,hungary,
Europe/Chisinau,moldova,
Europe/Copenhagen,denmark,
Europe/Dublin,ireland,
Europe/Helsinki,finland,
Europe/Istanbul,turkey,turkiye,ankara,
Europe/Kyiv,ukraine,
Europe/Lisbon,portugal,porto,
Europe/Ljubljana,slovenia,
Europe/London,bst,uk,united kingdom,britain,great britain,british,england,scotland,wales,northern ireland,manchester,birmingham,edinburgh,glasgow,liverpool,leeds,bristol,cardiff,
Europe/Madrid,spain,barcelona,valencia,seville,
Europe/Mariehamn,aland islands,
Europe/Minsk,belarus,
Europe/Moscow,msk,st petersburg,saint petersburg,
Europe/Oslo,norway,
Europe/Paris,france,cet,cest,central european,lyon,marseille,
Europe/Podgorica,montenegro,
Europe/Prague,czech republic,czechia,
Europe/Riga,latvia,
Europe/Rome,italy,milan,naples,venice,florence,
Europe/Sarajevo,bosnia and herzegovina,
Europe/Skopje,north macedonia,
Europe/Sofia,bulgaria,
Europe/Stockholm,sweden,
Europe/Tallinn,estonia,
Europe/Tirane,albania,
Europe/Vaduz,liechtenstein,
Europe/Vatican,vatican city,
Europe/Vienna,austria,
Europe/Vilnius,lithuania,
Europe/Warsaw,poland,krakow,
Europe/Zagreb,croatia,
Europe/Zurich,switzerland,geneva,bern,basel,zürich,
Indian/Antananarivo,madagascar,
Indian/Chagos,british indian ocean territory,
Indian/Christmas,christmas island,
Indian/Comoro,comoros,
Indian/Kerguelen,french s terr,
Indian/Mahe,seychelles,
Pacific/Auckland,nzst,nzdt,nz,new zealand,wellington,christchurch,
Pacific/Efate,vanuatu,
Pacific/Fakaofo,tokelau,
Pacific/Funafuti,tuvalu,
Pacific/Guadalcanal,solomon islands,
Pacific/Honolulu,hst,hawaii,
Pacific/Norfolk,norfolk island,
Pacific/Noumea,new caledonia,
Pacific/Rarotonga,cook islands,
Pacific/Saipan,northern mariana islands,
Pacific/Tongatapu,tonga,
Pacific/Wallis,wallis and futuna,
UTC,utc,gmt,z,zulu,universal,
`
